use: collect/settings
id: acs-settings
name: The PCIe switches' access control can be read
with:
  groups: [pci]
timeout: 30s
# It walks the extended capabilities of each switch port to ACS (13), and looks at the two bits that redirect peer traffic.
run: |
  cd {{ sysroot + '/sys' }} || exit
  for class in $(grep -ls '^0x0604' bus/pci/devices/*/class); do
    bridge=${class%/*} at=256 steps=0
    [ -e "$bridge/../class" ] && [ -e "$bridge/config" ] || continue
    set -- $(od -An -v -tx4 "$bridge/config")
    [ $# -ge 64 ] || echo '!pci.acs only root may read the whole of a PCI configuration'
    while [ $at -ge 256 ] && [ $((at / 4 + 2)) -le $# ] && [ $((steps += 1)) -lt 64 ]; do
      eval "head=0x\${$((at / 4 + 1))} body=0x\${$((at / 4 + 2))}"
      if [ $((head & 0xffff)) = 13 ]; then
        if [ $((body >> 16 & 12)) = 0 ]; then echo pci.acs off; else echo pci.acs on; fi
      fi
      at=$((head >> 20 & 0xffc))
    done
  done
