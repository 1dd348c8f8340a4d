id: interface
name: The training interface is up, with an IPv4 address
params:
  iface: {type: string, default: bond0}
argv: [ip, addr, show]
timeout: 30s
parse: ip/addr
let:
  found: out.interfaces.filter(i, i.name == iface)
  addresses: found.map(i, i.addresses).flatten().filter(a, !in_subnet(a.address, '169.254.0.0/16'))
  # Under a VLAN, the bond and the RDMA devices belong to the parent.
  base: (found.filter(i, has(i.parent) && out.interfaces.exists(p, p.name == i.parent)).map(i, i.parent) + [iface])[0]
  candidates: >-
    out.interfaces.filter(i, i.name != 'lo' && size(i.addresses) > 0).map(i, i.name + ' (' + i.addresses[0].address + ')')
register:
  iface: >-
    merge(
      {'name': iface, 'base': base, 'interfaces': out.interfaces,
       'members': out.interfaces.filter(i, i.?master.orValue('') == base).map(i, i.name)},
      size(addresses) == 0 ? {} :
        {'address': addresses[0].address, 'subnet': addresses[0].address + '/' + string(addresses[0].prefix)})
expect:
  - that: size(found) > 0
    device: "{{ iface }}"
    say: "there is no interface {{ iface }}; those with an IPv4 address are: {{ size(candidates) > 0 ? candidates : 'none' }}"
    expected: "{{ iface }}"
    observed: "{{ out.interfaces.map(i, i.name) }}"
    advice: >-
      Name the interface that MPI and RoCE use with -e iface=NAME. A container sees the host's interfaces only with
      --network=host.
    stop: true
  - that: size(addresses) > 0
    device: "{{ iface }}"
    say: "{{ iface }} has no IPv4 address"
    expected: an IPv4 address
    observed: none
  - that: found[0].up
    device: "{{ iface }}"
    say: "{{ iface }} is down"
    expected: up
    observed: down
show:
  training_address: addresses[0].address
advice: Check the NIC, its cable and the interface's configuration, and that iface names the training interface.
