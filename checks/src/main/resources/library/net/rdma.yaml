id: rdma
name: The training RDMA devices are up
params:
  iface: {type: string, default: bond0}
  rdma_devices:
    type: list
    default: []
    description: The training devices, as NAME or NAME:PORT. By default, those behind iface.
timeout: 30s
first_of:
  - run: |
      cd {{ sysroot + '/sys/class/infiniband' }} && {
        grep -s . */ports/*/state */ports/*/link_layer */ports/*/gid_attrs/ndevs/* */device/net/*/dev_port \
          */ports/*/phys_state */ports/*/rate */board_id */hca_type */fw_ver /dev/null
        ls -d */device/net/* 2>/dev/null
      }; echo end
    parse: sysfs/infiniband
    usable: size(training) > 0 && size(absent) == 0
  - argv: [ibdev2netdev]
    parse: ibdev2netdev
let:
  ports: >-
    out.ports.map(p, merge(p, {'names': [p.device, p.device + ':' + string(p.port)]}))
  # A device that has lost the bond's GIDs shows only its own member's name.
  behind: >-
    [iface, host.facts.?iface.?base.orValue(iface)]
      + host.facts.?iface.?members.orValue([]).filter(m, !(m in host.facts.?bond_spares.orValue([])))
  training: >-
    size(rdma_devices) > 0 ? ports.filter(p, p.names.exists(n, n in rdma_devices))
      : ports.filter(p, p.netdevs.exists(n, n in behind))
  absent: rdma_devices.filter(n, !ports.exists(p, n in p.names))
  others: ports.filter(p, !(p in training)).map(p, p.device + ' (' + (p.netdevs + [p.state]).join(', ') + ')')
register:
  rdma: "{'training': training, 'ports': out.ports}"
expect:
  - each: rdma_devices
    as: name
    allow_empty: true
    that: "!(name in absent)"
    say: there is no RDMA device {{ name }}
    expected: "{{ name }}"
    observed: "{{ size(ports) > 0 ? ports.map(p, p.device) : 'no RDMA device' }}"
  - when: size(rdma_devices) == 0
    that: size(training) > 0
    device: "{{ iface }}"
    say: no RDMA device is behind {{ iface }}
    expected: at least one
    observed: "{{ size(others) > 0 ? others : 'no RDMA device at all' }}"
    advice: >-
      Check the NIC's RDMA driver, and that the container has --network=host and --privileged. If training uses other
      devices, name them with -e rdma_devices=A,B.
  - each: training
    as: port
    allow_empty: true
    that: port.up
    say: RDMA device {{ port.device }} port {{ port.port }} is {{ port.state }}
    expected: Up or ACTIVE
    observed: "{{ port.state }}"
  - when: size(others) > 0
    note: "not checked, as they are not in rdma_devices: {{ others }}"
advice: Check the NIC, its cable and its switch port. A spare port may be down, but not one that training uses.
