# shellcheck shell=sh disable=SC2154
# The cards on the PCI bus, their driver and its device nodes.
for index in $cards; do
  card "$index"
  pci_function "0000:$bus:00.0" 0x10de 0x2330 0x030200 "$speed" "$width" 32.0
  put "dev/nvidia$index" ''
done
put dev/nvidiactl ''
put dev/nvidia-nvswitch0 ''
has uvm-node-missing || put dev/nvidia-uvm ''
has peermem-missing || folder sys/module/nvidia_peermem
has fabric-manager-down || put proc/2100/comm nv-fabricmanage
put proc/driver/nvidia/version 'NVRM version: NVIDIA UNIX x86_64 Kernel Module  570.86.15'
