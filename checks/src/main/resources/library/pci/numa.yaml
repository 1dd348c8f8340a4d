id: pci-numa
name: The cards and NICs are on the right NUMA nodes
params:
  card_numa: {type: list, default: [], description: "The NUMA node of each card, in order."}
  nic_numa: {type: map, default: {}, description: The NUMA node of each RDMA device that it names.}
let:
  cards: host.facts.pci_tree.cards
  nics: host.facts.pci_tree.nics
  homes: cards.map(c, c.numa).filter(n, n >= 0).distinct()
  stated: size(card_numa) + size(nic_numa) > 0
# Firmware that states no node gives -1.
when: stated || size(homes) > 0
show:
  layout: "(cards + nics).map(e, {'device': e.name, 'address': e.address, 'numa': e.numa})"
expect:
  - when: size(card_numa) > 0
    that: cards.map(c, c.numa) == card_numa.map(n, number(n))
    say: the cards are not on the NUMA nodes of card_numa
    expected: "{{ card_numa }}"
    observed: "{{ cards.map(c, c.numa) }}"
  - each: nic_numa.map(name, name)
    as: name
    allow_empty: true
    that: nics.exists(n, n.name == name && n.numa == number(nic_numa[name]))
    device: "{{ name }}"
    say: "{{ name }} is not active on NUMA node {{ nic_numa[name] }}"
    expected: "{{ nic_numa[name] }}"
    observed: "{{ (nics.filter(n, n.name == name).map(n, string(n.numa)) + ['no active port'])[0] }}"
  # With fewer NICs than nodes, some cards are bound to be far from one.
  - when: "!stated && size(nics) >= size(homes) && nics.all(n, n.numa >= 0)"
    each: homes
    as: home
    that: nics.exists(n, n.numa == home)
    severity: warn
    device: "{{ cards.filter(c, c.numa == home).map(c, c.name) }}"
    say: NUMA node {{ home }} has cards but none of the {{ size(nics) }} active NICs
    expected: a NIC beside the cards
    observed: NICs on {{ nics.map(n, n.numa).distinct() }}
advice: >-
  Check each device's slot against the board's plan, and the BIOS's NUMA settings. If the layout is meant, state it in
  card_numa and nic_numa.
