id: pcie
name: Every card's PCIe link is at full width and speed
params:
  gpus_per_node: {type: integer, default: 8, min: 1}
  pcie_speed_loss:
    type: string
    default: fail
    choices: [fail, warn]
    description: warn suits cards that slow their link while idle. Lost width always fails.
  query_timeout: {type: duration, default: 30s}
timeout: "{{ query_timeout }}"
first_of:
  - run: |
      cd {{ sysroot + '/sys/bus/pci/devices' }} && for file in $(grep -sl 0x1ed5 */vendor); do
        d=${file%/*}; grep -s . "$d"/vendor "$d"/device "$d"/class "$d"/physfn/vendor "$d"/*_link_*
      done; echo end
    parse: sysfs/pci
    usable: size(functions) > 0 && functions.all(d, d.lost || (has(d.speed) && has(d.max_speed) && has(d.width) && has(d.max_width)))
  - argv: [lspci, -D, -nn, -vvv, -d, "1ed5:"]
    parse: lspci
let:
  # 02aa and 03aa are virtual functions.
  functions: >-
    out.devices.filter(d, d.display && !d.virtual && d.?vendor_id.orValue('1ed5') == '1ed5'
      && !(d.?device_id.orValue('') in ['02aa', '03aa']))
  cards: host.facts.?gpu.?gpus.orValue([]).filter(c, has(c.address))
  unseen: cards.filter(c, !functions.exists(d, d.address == c.address))
  # A container may have been given fewer cards than the bus holds.
  own: >-
    size(cards) == gpus_per_node && size(unseen) == 0
      ? functions.filter(d, cards.exists(c, c.address == d.address)) : functions
  links: >-
    own.map(d, merge(d, {'name':
      (cards.filter(c, c.address == d.address).map(c, 'GPU ' + string(c.index)) + [d.address])[0]}))
  readable: links.filter(d, !d.lost && has(d.width) && has(d.max_width))
  full_width: math.greatest(readable.map(d, d.max_width))
  full_speed: math.greatest(readable.map(d, d.max_speed))
expect:
  - that: size(functions) > 0
    severity: unknown
    say: neither sysfs nor lspci shows a Moore Threads card
    advice: Check that /sys is mounted here, or install pciutils.
    stop: true
  - that: size(links) == gpus_per_node
    device: "{{ unseen.map(c, 'GPU ' + string(c.index)) }}"
    say: >-
      the PCI bus has {{ size(links) }} cards, not {{ gpus_per_node }}{{ size(unseen) > 0 ? '; it has no ' : '' }}{{
      unseen.map(c, 'GPU ' + string(c.index) + ' (' + c.address + ')') }}
  - each: links
    as: link
    that: "!link.lost"
    say: "{{ link.name }} ({{ link.address }}) has fallen off the PCI bus"
    expected: a link
    observed: configuration reads as all ones
  - each: links.filter(d, !d.lost)
    as: link
    that: has(link.width) && has(link.max_width)
    severity: unknown
    say: the link status of {{ link.name }} cannot be read
    expected: LnkSta and LnkCap
    observed: "{{ out.access_denied ? 'access denied' : 'neither' }}"
    advice: lspci shows link status only to root. Run as root, or in a container started with --privileged.
  - each: readable
    as: link
    allow_empty: true
    that: link.width >= full_width
    say: "{{ link.name }} ({{ link.address }}) has a PCIe link of x{{ link.width }}, not x{{ full_width }}"
    expected: x{{ full_width }}
    observed: x{{ link.width }}
  - each: readable
    as: link
    allow_empty: true
    that: link.speed >= full_speed
    severity: "{{ pcie_speed_loss }}"
    say: "{{ link.name }} ({{ link.address }}) has a PCIe link of {{ link.speed }} GT/s, not {{ full_speed }}"
    expected: "{{ full_speed }} GT/s"
    observed: "{{ link.speed }} GT/s"
    advice: >-
      Reseat the card and check the slot's generation in the BIOS. If these cards slow their link while idle, pass
      -e pcie_speed_loss=warn.
  # The driver's own view, for what the bus has not shown already.
  - each: cards.filter(c, has(c.width) && has(c.max_width) && !readable.exists(d, d.address == c.address && d.width < full_width))
    as: gpu
    allow_empty: true
    that: gpu.width >= gpu.max_width
    say: mthreads-gmi shows GPU {{ gpu.index }} with a PCIe link of x{{ gpu.width }}, not x{{ gpu.max_width }}
  - each: >-
      cards.filter(c, has(c.pcie_gen) && has(c.max_pcie_gen)
        && !readable.exists(d, d.address == c.address && d.?speed.orValue(0) < full_speed))
    as: gpu
    allow_empty: true
    that: gpu.pcie_gen >= gpu.max_pcie_gen
    severity: "{{ pcie_speed_loss }}"
    say: mthreads-gmi shows GPU {{ gpu.index }} at PCIe generation {{ gpu.pcie_gen }}, not {{ gpu.max_pcie_gen }}
advice: >-
  A link has been downgraded or a card has dropped out. Reseat the card and its riser, read the kernel log for PCIe
  errors, and restart the node.
