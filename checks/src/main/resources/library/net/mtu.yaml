id: mtu
name: The training interface and the RDMA ports have a large MTU
params:
  min_mtu: {type: integer, default: 0, min: 0, description: "A smaller MTU on the training interface fails."}
when: has(host.facts.iface) && host.facts.iface.interfaces.exists(i, i.name == host.facts.iface.name)
let:
  interfaces: host.facts.iface.interfaces
  training: interfaces.filter(i, i.name == host.facts.iface.name)[0]
  # Without ibv_devinfo: RoCE takes the largest size that fits into the interface's MTU with 96 bytes of headers.
  ports: >-
    host.facts.?rdma_nics.orValue([]).map(n,
      (net_settings.verbs.ports.filter(p, p.device == n.device && p.port == n.port && has(p.active_mtu) && has(p.max_mtu))
       + interfaces.filter(i, n.?link_layer.orValue('') == 'Ethernet' && i.name in n.netdevs && has(i.mtu))
           .map(i, {'max_mtu': 4096, 'active_mtu': math.greatest([512, 1024, 2048, 4096].filter(s, s + 96 <= i.mtu) + [256])}))
      .map(p, merge(p, {'name': n.name}))).filter(found, size(found) > 0).map(found, found[0])
expect:
  - that: training.mtu >= min_mtu
    device: "{{ training.name }}"
    say: "{{ training.name }} has an MTU of {{ training.mtu }}, under {{ min_mtu }}"
  # A small MTU on every port costs some bandwidth, and may be the fabric's limit.
  - each: ports
    as: port
    allow_empty: true
    that: port.active_mtu >= port.max_mtu
    severity: "{{ ports.exists(p, p.active_mtu > port.active_mtu) ? 'fail' : 'warn' }}"
    say: "{{ port.name }} has an active MTU of {{ port.active_mtu }}, not {{ port.max_mtu }}"
    expected: "{{ port.max_mtu }}"
    observed: "{{ port.active_mtu }}"
advice: >-
  For RoCE, set the interface's MTU to 4200 or more on every node, and let the switches carry it. On InfiniBand the
  subnet manager sets it.
