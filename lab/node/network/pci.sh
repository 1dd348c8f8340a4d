# shellcheck shell=sh disable=SC2154
# Faults of the PCI bus, around the cards at 0000:1a:00.0 to 0000:8a:00.0.
functions=sys/bus/pci/devices

# WIDTH: puts GPU 2 behind a switch, whose own link has that width.
switch() {
  place=sys/devices/pci0000:30
  for bridge in 0000:30:01.0 0000:31:00.0 0000:32:00.0; do
    lanes=$1 place=$place/$bridge
    [ $bridge != 0000:32:00.0 ] || lanes=16
    pci_function $bridge 0x1000 0xc030 0x060400 32.0 "$lanes" 32.0
    move $functions/$bridge $place
  done
  move $functions/0000:3a:00.0 $place/0000:3a:00.0
}

! has pcie-switch || switch 16
! has pcie-switch-narrow || switch 4
