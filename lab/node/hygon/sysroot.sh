# shellcheck shell=sh disable=SC2154
pci_vendor=0x1d94 pci_class=0x0b4000
# shellcheck source=lab/node/rocm/sysroot.sh
. "$kit/rocm/sysroot.sh"
has rocm-no-toolkit || put opt/dtk/.dtk_version DTK-25.04
