id: pcie-links
name: Every card is on the PCI bus, with its link at full width
params:
  card_label: {type: string, default: GPU, description: What findings call a card.}
  pcie_width: {type: integer, default: 0, min: 0, description: "The lanes that a card should have. By default, all that it can use."}
  query_timeout: {type: duration, default: 30s}
timeout: "{{ query_timeout }}"
first_of:
  # A function's real folder lies inside those of the bridges above it.
  - run: |
      bus={{ sysroot + '/sys/bus/pci/devices' }} functions=
      for d in {{ cards.map(c, c.address) }}; do
        cd -P "$bus/$d" 2>/dev/null || continue
        above=
        while cd .. && [ -e class ]; do above="$above ${PWD##*/}"; done
        echo "$d/upstream:$above"
        functions="$functions $d $above"
      done
      cd "$bus" && for d in $functions; do set -- "$@" "$d"/class "$d"/*_link_*; done && grep -s . "$@" /dev/null
      echo end
    parse: sysfs/pci
    usable: size(links) > 0 && links.all(d, d.lost || d in readable)
  - run: for d in {{ cards.map(c, c.address) }}; do lspci -D -nn -vvv -s "$d" || exit; done
    parse: lspci
let:
  listed: host.facts.?gpu.?gpus.orValue([]).filter(g, has(g.address))
  cards: >-
    size(listed) > 0 ? listed.map(g, {'address': g.address, 'name': card_label + ' ' + string(g.index)})
      : host.facts.?accelerator.?on_bus.orValue([]).map(a, {'address': a, 'name': card_label + ' ' + a})
  links: >-
    cards.map(c, out.devices.filter(d, d.address == c.address).map(d, merge(d, c))).filter(l, size(l) > 0).map(l, l[0])
  # A virtual function, or a card behind an emulated port, states a width of 0.
  stated: out.devices.filter(d, !d.lost && d.?width.orValue(0) > 0 && d.?max_width.orValue(0) > 0)
  readable: links.filter(d, stated.exists(s, s.address == d.address))
  # Above a card come its slot, then for each switch the two ends of the switch's own link.
  uplinks: >-
    readable.map(d, lists.range(size(d.upstream)).filter(i, i % 2 == 1 && i + 1 < size(d.upstream))
        .map(i, {'card': d.name, 'near': stated.filter(s, s.address == d.upstream[i]),
                 'far': stated.filter(s, s.address == d.upstream[i + 1])}))
      .flatten().filter(u, size(u.near) > 0 && size(u.far) > 0)
      .map(u, merge(u.near[0], {'name': u.card, 'full': math.least(u.near[0].max_width, u.far[0].max_width)}))
  # Where every slot is as narrow as its link, the board was built so.
  filling: readable.filter(d, size(d.upstream) > 0 && stated.exists(s, s.address == d.upstream[0] && s.max_width == d.width))
  by_design: "pcie_width == 0 && readable.all(d, d in filling && d.width == readable[0].width) ? readable : []"
  slow: readable.filter(d, has(d.speed) && has(d.max_speed) && d.speed < d.max_speed)
expect:
  - that: size(links) > 0
    severity: unknown
    say: neither sysfs nor lspci shows the cards
    expected: "{{ size(cards) > 0 ? cards.map(c, c.address) : 'the address of a card' }}"
    observed: none
    advice: Check that /sys is mounted here, or install pciutils.
    stop: true
  - each: cards
    as: card
    that: links.exists(d, d.address == card.address && !d.lost)
    say: "{{ card.name }} ({{ card.address }}) has fallen off the PCI bus"
    expected: a link
    observed: "{{ links.exists(d, d.address == card.address) ? 'configuration reads as all ones' : 'no such function' }}"
  - each: links.filter(d, !d.lost)
    as: link
    allow_empty: true
    that: link in readable
    severity: unknown
    say: the link status of {{ link.name }} cannot be read
    expected: LnkSta and LnkCap
    observed: "{{ out.access_denied ? 'access denied' : has(link.width) ? 'a width of ' + string(link.width) : 'neither' }}"
    advice: lspci shows link status only to root, and a virtual machine may hide it. Run as root, on the host.
  - each: "readable.map(d, merge(d, {'full': pcie_width > 0 ? pcie_width : d.max_width}))"
    as: link
    allow_empty: true
    that: link.width >= link.full
    severity: "{{ by_design.exists(d, d.address == link.address) ? 'warn' : 'fail' }}"
    say: "{{ link.name }} ({{ link.address }}) has a PCIe link of x{{ link.width }}, not x{{ link.full }}"
    expected: x{{ link.full }}
    observed: x{{ link.width }}
    advice: >-
      Reseat the card and its riser, and check the slot's lanes in the BIOS. If the board gives every card fewer lanes,
      state them with -e pcie_width=N.
  - each: uplinks
    as: link
    allow_empty: true
    that: link.width >= link.full
    say: the PCIe switch {{ link.address }} above {{ link.name }} has a link of x{{ link.width }}, not x{{ link.full }}
    expected: x{{ link.full }}
    observed: x{{ link.width }}
  - when: size(slow) > 0
    note: "below full PCIe speed, which is normal while idle: {{ slow.map(d, d.name) }}"
advice: Reseat the card, its riser and its cables, read the kernel log for PCIe errors, and restart the node.
