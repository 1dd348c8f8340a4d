# shellcheck shell=sh disable=SC2154
# The NICs on the PCI bus, and faults of the bus around the cards at 0000:1a:00.0 to 0000:8a:00.0.
functions=sys/bus/pci/devices

# ADDRESS NUMA-NODE
placed() {
  put "$functions/$1/numa_node" "$2"
  ! has iommu-translates || put "$functions/$1/iommu_group/type" DMA-FQ
  has no-aer || put "$functions/$1/aer_dev_correctable" 'RxErr 512' 'TOTAL_ERR_COR 512'
  has no-aer || put "$functions/$1/aer_dev_fatal" 'TOTAL_ERR_FATAL 0'
}

# DEVICE ADDRESS
nic_function() {
  nic_speed=32.0 nic_width=16
  ! has nic-pcie-narrow || nic_width=8
  ! has nic-pcie-slow || nic_speed=8.0
  put "sys/class/infiniband/$1/device/uevent" DRIVER=mlx5_core "PCI_SLOT_NAME=$2"
  pci_function "$2" 0x15b3 0x1021 0x020000 $nic_speed $nic_width 32.0
  if [ "$1" = mlx5_bond_0 ] || has nics-on-one-socket; then placed "$2" 0; else placed "$2" 1; fi
}

# ADDRESS WIDTH PARENT
bridge() {
  pci_function "$1" 0x1000 0xc030 0x060400 32.0 "$2" 32.0
  move "$functions/$1" "$3/$1"
}

# WIDTH: puts GPU 2 and the first NIC behind a switch, whose own link has that width.
switch() {
  top=sys/devices/pci0000:30/0000:30:01.0/0000:31:00.0
  bridge 0000:30:01.0 "$1" sys/devices/pci0000:30
  bridge 0000:31:00.0 "$1" "${top%/*}"
  bridge 0000:32:00.0 16 $top
  bridge 0000:32:01.0 16 $top
  move $functions/0000:3a:00.0 $top/0000:32:00.0/0000:3a:00.0
  move $functions/0000:c0:00.0 $top/0000:32:01.0/0000:c0:00.0
}

if ! has no-sysfs; then
  slot=0
  rdma_ports | while read -r device _; do
    nic_function "$device" "0000:c$slot:00.0"
    slot=$((slot + 1))
  done
  [ "$vendor" != musa ] || for index in $cards; do
    if ! has half-the-cards-with-audio; then placed "0000:$((index + 1))a:00.0" $((index / 4)); fi
  done
fi

if has pcie-switch-narrow; then switch 4; elif has pcie-switch acs-on acs-unreadable; then switch 16; fi
! has pci-passthrough || put proc/cpuinfo 'flags		: fpu hypervisor'
! has aer-corrected || put "loaded/$functions/0000:4a:00.0/aer_dev_correctable" 'TOTAL_ERR_COR 9512'
! has aer-few || put "loaded/$functions/0000:4a:00.0/aer_dev_correctable" 'TOTAL_ERR_COR 514'
! has aer-fatal || put "loaded/$functions/0000:c0:00.0/aer_dev_fatal" 'TOTAL_ERR_FATAL 1'
if has pcie-idles-slow; then
  rewrite $functions/0000:2a:00.0/current_link_speed '2.5 GT/s PCIe'
  put "loaded/$functions/0000:2a:00.0/current_link_speed" '32.0 GT/s PCIe'
fi
