id: rdma-rate
name: The RDMA ports run at their full rate
params:
  rdma_devices: {type: list, default: []}
  rdma_rate: {type: number, default: 0, min: 0, description: "In Gb/s, for the training ports. By default, that of the fastest like port."}
when: has(host.facts.rdma) && rdma.training.exists(p, p.up)
let:
  ports: >-
    rdma.ports.filter(p, p.up).map(p, merge(
      merge((host.facts.?ibstat_ports.orValue([]).filter(s, s.device == p.device && s.port == p.port) + [{}])[0], p),
      {'name': p.port == 1 ? p.device : p.device + ':' + string(p.port),
       'training': rdma.training.exists(t, t.device == p.device && t.port == p.port)}))
    .filter(p, p.training || size(rdma_devices) == 0)
  rated: ports.filter(p, has(p.rate))
  # Storage and management ports are often slower by design, but are then another board or another kind of network.
  # A bond's device may state the sum of its members.
  compared: >-
    rated.map(p, merge(p, {'like': rated.filter(o, o.?model == p.?model && o.?link_layer == p.?link_layer
        && o.device.contains('bond') == p.device.contains('bond')).map(o, o.rate)}))
      .map(p, merge(p, {'full': p.training && rdma_rate > 0 ? rdma_rate : math.greatest(p.like)}))
register:
  rdma_nics: ports.filter(p, p.training || has(p.rate) && rated.exists(t, t.training && t.rate == p.rate))
expect:
  - each: ports.filter(p, p.training)
    as: port
    that: has(port.rate)
    severity: unknown
    say: the rate of {{ port.name }} cannot be read
    expected: a rate in sysfs, or from ibstat
    observed: none
    advice: Check that /sys is mounted here, or install infiniband-diags.
  - each: compared
    as: port
    allow_empty: true
    that: port.rate >= port.full
    severity: "{{ port.training || size(port.like) > 2 && size(port.like.filter(r, r == port.rate)) == 1 ? 'fail' : 'warn' }}"
    say: "{{ port.name }} runs at {{ port.rate }} Gb/s, not {{ port.full }}"
    expected: "{{ port.full }} Gb/s"
    observed: "{{ port.rate }} Gb/s"
  - when: rdma_rate == 0 && compared.exists(p, p.training && size(p.like) == 1)
    note: "no like port to compare with, so set rdma_rate: {{ compared.filter(p, p.training && size(p.like) == 1).map(p, p.name + ' at ' + string(p.rate) + ' Gb/s') }}"
advice: >-
  Reseat or replace the cable, and check the switch port's speed. If that port is not for training, name those that
  are in rdma_devices.
