id: nic-pcie
name: Every active RDMA NIC has its PCIe link at full width and speed
use: pci/links
with: {card_label: NIC, pcie_width: 0}
when: size(cards) > 0
let:
  # A virtual function has no link of its own.
  cards: "host.facts.pci_tree.nics.filter(n, !n.virtual).map(n, {'address': n.address, 'name': n.name})"
  by_design: filling
  # Unlike a card, a NIC does not slow its link while idle.
  slow: "[]"
expect:
  - each: >-
      readable.filter(d, has(d.speed) && has(d.max_speed)).map(d, merge(d, {'full': math.least([d.max_speed]
        + stated.filter(s, size(d.upstream) > 0 && s.address == d.upstream[0] && has(s.max_speed)).map(s, s.max_speed))}))
    as: link
    allow_empty: true
    that: link.speed >= link.full
    say: "{{ link.name }} ({{ link.address }}) has a PCIe link of {{ link.speed }} GT/s, not {{ link.full }}"
    expected: "{{ link.full }} GT/s"
    observed: "{{ link.speed }} GT/s"
