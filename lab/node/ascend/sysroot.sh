# shellcheck shell=sh disable=SC2154
# The chips on the PCI bus, their device nodes, and CANN.
for index in $cards; do
  width=16
  if [ "$index" = 6 ] && has ascend-pcie-narrow; then width=8; fi
  pci_function "0000:$((index + 1))a:00.0" 0x19e5 0xd802 0x120000 32.0 "$width" 32.0
  [ "$index" != 7 ] || ! has ascend-no-device-node || continue
  put "dev/davinci$index" ''
done
for device in davinci_manager devmm_svm hisi_hdc; do put "dev/$device" ''; done
has ascend-no-cann || put usr/local/Ascend/ascend-toolkit/latest/aarch64-linux/ascend_toolkit_install.info version=8.0.0
