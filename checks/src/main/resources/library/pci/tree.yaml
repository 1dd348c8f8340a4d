id: pci-tree
name: The cards and NICs are found on the PCI bus
run: |
  root={{ sysroot }} functions=
  bus=$root/sys/bus/pci/devices
  describe() {
    cd -P "$bus/$1" 2>/dev/null || return 0
    above=
    while cd .. && [ -e class ]; do above="$above ${PWD##*/}"; done
    echo "$1/upstream:$above"
    functions="$functions $1 $above"
  }
  for d in {{ wanted.map(c, c.address) }}; do describe "$d"; done
  for nic in "$root"/sys/class/infiniband/*; do
    grep -qs ACTIVE "$nic"/ports/*/state && d=$(grep -s ^PCI_SLOT_NAME= "$nic/device/uevent") || continue
    echo "${d#*=}/nic:${nic##*/}"
    describe "${d#*=}"
  done
  cd "$bus" && for d in $functions; do
    set -- "$@" "$d"/max_link_speed "$d"/numa_node "$d"/iommu_group/type "$d"/physfn/vendor
  done && grep -s . "$@" /dev/null
  ! grep -qs '^flags.* hypervisor' "$root/proc/cpuinfo" || echo node/virtual:yes
  echo end
timeout: 30s
parse: sysfs/pci
let:
  label: "{'ascend': 'NPU ', 'hygon': 'DCU '}[?host.facts.?accelerator.?vendor.orValue('')].orValue('GPU ')"
  listed: host.facts.?gpu.?gpus.orValue([]).filter(g, has(g.address))
  wanted: >-
    size(listed) > 0 ? listed.map(g, {'address': g.address, 'name': label + string(g.index)})
      : host.facts.?accelerator.?on_bus.orValue([]).map(a, {'address': a, 'name': label + a})
  files: to_map(find_all(stdout, '^.*/.*:.*$').map(line, [find_all(line, '^([^/]*/[^:]*)')[0], line.substring(line.lastIndexOf(':') + 1)]))
  functions: >-
    to_map(out.devices.filter(d, (d.address + '/upstream') in files).map(d, [d.address,
      {'address': d.address, 'upstream': d.upstream, 'virtual': d.virtual, 'nic': files[?d.address + '/nic'].orValue(''),
       'numa': number(files[?d.address + '/numa_node'].orValue('-1')), 'iommu': files[?d.address + '/iommu_group/type'].orValue('')}]))
  cards: wanted.filter(c, c.address in functions).map(c, merge(functions[c.address], c))
register:
  pci_tree: >-
    {'cards': cards, 'virtual': 'node/virtual' in files,
     'nics': functions.map(a, functions[a]).filter(f, f.nic != '').map(f, merge(f, {'name': f.nic})),
     'max_speed': to_map(out.devices.filter(d, has(d.max_speed)).map(d, [d.address, d.max_speed]))}
expect:
  - each: wanted
    as: card
    that: card.address in functions
    severity: unknown
    say: sysfs does not show {{ card.name }} ({{ card.address }})
    expected: its folder in /sys/bus/pci/devices
    observed: none
advice: Check that /sys is mounted here, and read the kernel log for a card that has left the bus.
