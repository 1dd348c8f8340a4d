description: What nodes with the same cards must share. It follows fleet/identity, and the variables drift_* are in playbooks/parts/site.yaml.
checks:
  - id: same-driver
    name: Like nodes have one driver
    use: fleet/same
    with: {level: "{{ drift_driver }}"}
    same: host.facts.gpu.driver
    what: driver
    advice: Install the driver that the other nodes have. Ranks on different drivers can hang or compute differently.
  - id: same-runtime
    name: Like nodes have one runtime
    use: fleet/same
    with: {level: "{{ drift_runtime }}"}
    same: host.facts.runtime.version
    what: runtime
    advice: Use one image or toolkit on all nodes.
  - id: same-mtu
    name: Like nodes have one MTU on the training interface
    use: fleet/same
    with: {level: "{{ drift_mtu }}"}
    when: level != 'off' && has(host.facts.iface) && has(host.facts.iface.name)
    same: host.facts.iface.interfaces.filter(i, i.name == host.facts.iface.name)[0].mtu
    what: MTU
    advice: Set one MTU on all nodes, and let the switches carry it. Small packets pass a mismatch, and large ones are lost.
  - id: same-card-bios
    name: Like nodes have one BIOS on their cards
    use: fleet/same
    with: {level: "{{ drift_bios }}"}
    when: level != 'off' && host.facts.?gpu.?gpus.orValue([]).exists(g, has(g.bios))
    same: host.facts.gpu.gpus.filter(g, has(g.bios)).map(g, g.bios).distinct().sort().join(', ')
    what: card BIOS
    advice: Flash the cards to the other nodes' version.
  - id: same-bios
    name: Like nodes have one system BIOS
    use: fleet/same
    with: {level: "{{ drift_bios }}"}
    same: host.facts.identity.bios
    among: "[host.facts.gpu.gpus[0].model, host.facts.identity.machine]"
    what: system BIOS
    advice: Compare the BIOS settings too, since an update can reset them.
  - id: same-kernel
    name: Like nodes have one kernel
    use: fleet/same
    with: {level: "{{ drift_kernel }}"}
    same: host.facts.identity.kernel
    what: kernel
    advice: Boot the kernel that the other nodes have.
  - id: same-nic-firmware
    name: Like nodes have the same NIC firmware
    use: fleet/same
    with: {level: "{{ drift_nic_firmware }}"}
    when: level != 'off' && size(host.facts.identity.ports) > 0
    same: "size(host.facts.identity.nic_firmware) > 0 ? host.facts.identity.nic_firmware : ''"
    what: NIC firmware
    advice: Flash the NIC to the other nodes' version.
  - id: same-image
    name: Like nodes run one image
    use: fleet/same
    with: {level: "{{ drift_image }}"}
    when: level != 'off' && has(host.facts.container_tool)
    same: host.facts.container_image_id
    what: image
    advice: One tag names different images on these nodes. Pull it again, as with --pull always, or name it by its digest.
  - id: same-qos
    name: Like nodes have the same flow control and traffic class
    use: fleet/same
    with: {level: "{{ drift_qos }}"}
    when: level != 'off' && has(host.facts.rdma_qos)
    same: host.facts.rdma_qos
    what: RoCE setting
    advice: PFC, ECN and the traffic class must match the switches on every node. A mismatch shows only under load.
  - id: same-ports
    name: An RDMA port that is up on like nodes is up here
    use: fleet/same
    with: {level: "{{ drift_ports }}"}
    same: host.facts.identity.ports
    good: "'up'"
    what: RDMA port
    advice: Check that port's cable and switch port. If training uses it, name it in rdma_devices, and it must then be up.
