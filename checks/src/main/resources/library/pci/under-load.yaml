id: pcie-under-load
name: Every card reached its full PCIe speed under load
needs: [pcie-sampler]
# A collective that ran has left its bandwidth. Without one the cards were idle, and may be slow.
when: has(host.metrics.busbw)
run: |
  cat {{ workdir + '/pcie-speeds' }} && cd {{ sysroot + '/sys/bus/pci/devices' }} || exit
  for d in {{ host.facts.pcie_watched }}; do read -r speed _ <"$d/current_link_speed" && echo " $d=$speed"; done 2>/dev/null
  true
timeout: 30s
let:
  limits: host.facts.pci_tree.max_speed
  # A card's own link, then that of each switch above it. The slower end sets a link's full speed.
  links: >-
    host.facts.pci_tree.cards.map(c, merge(c, {'chain': [c.address] + c.upstream}))
      .map(c, lists.range(size(c.chain)).filter(i, i % 2 == 0).map(i,
        {'name': c.name, 'own': i == 0, 'address': c.chain[i],
         'ends': c.chain.slice(i, math.least(i + 2, size(c.chain))).filter(a, a in limits).map(a, limits[a]),
         'seen': find_all(stdout, ' ' + c.chain[i] + r'=(\d[\d.]*)').map(s, number(s))}))
      .flatten()
  judged: >-
    links.filter(l, size(l.seen) > 0 && size(l.ends) > (l.own ? 0 : 1))
      .map(l, merge(l, {'peak': math.greatest(l.seen), 'full': math.least(l.ends)}))
  own: judged.filter(l, l.own)
  # A virtual machine hides the slots, which may all be of an older generation than the cards.
  older_slots: own.all(l, size(l.ends) == 1 && l.peak == own[0].peak && l.peak >= 8)
expect:
  - each: links.filter(l, l.own)
    as: link
    that: own.exists(l, l.address == link.address)
    severity: unknown
    say: the PCIe speed of {{ link.name }} cannot be read
    expected: a speed in sysfs
    observed: none
  - each: judged
    as: link
    allow_empty: true
    that: link.peak >= link.full
    severity: "{{ older_slots ? 'warn' : 'fail' }}"
    say: >-
      {{ link.own ? '' : 'the PCIe switch above ' }}{{ link.name }} ({{ link.address }}) reached only {{ link.peak }} GT/s
      under load, not {{ link.full }}
    expected: "{{ link.full }} GT/s"
    observed: "{{ link.peak }} GT/s"
advice: Reseat the card and its riser, and check the slot's generation in the BIOS.
