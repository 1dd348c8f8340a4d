# shellcheck shell=sh disable=SC2154
pci_vendor=0x1002 pci_class=0x120000
# shellcheck source=lab/node/rocm/sysroot.sh
. "$kit/rocm/sysroot.sh"
has rocm-no-toolkit || put opt/rocm/.info/version 6.3.1-48
