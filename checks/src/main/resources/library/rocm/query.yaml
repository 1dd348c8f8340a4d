# This folder is what AMD and Hygon share. Each vendor's query adds the command, and the other checks follow it.
id: query
name: The driver answers, and all cards are alike
params:
  label: {type: string, description: What the vendor calls a card.}
  gpus_per_node: {type: integer, default: 8, min: 0}
  query_timeout: {type: duration, default: 30s}
let:
  cards: "out.gpus.map(g, merge(g, {'name': label + ' ' + string(g.index)}))"
  absent: lists.range(gpus_per_node).filter(i, !cards.exists(g, g.index == i)).map(i, label + ' ' + string(i))
  # Each is judged among the cards that state it.
  alike: >-
    ['model', 'bios', 'total_mib', 'power_cap_w', 'pcie_width']
      .map(key, {'key': key, 'all': cards.filter(g, key in g).map(g, g[key])}).filter(k, size(k.all) > 0)
      .map(k, {'key': k.key, 'usual': commonest(k.all)})
  odd: >-
    alike.map(k, cards.filter(g, k.key in g && g[k.key] != k.usual).map(g, merge(k, {'name': g.name, 'value': g[k.key]}))).flatten()
register:
  gpu: "merge(out, {'gpus': cards})"
expect:
  - that: "!has(out.error)"
    say: "the cards cannot be queried: {{ out.error }}"
    expected: a list of cards
    observed: "{{ out.error }}"
    stop: true
  - when: gpus_per_node > 0
    that: size(cards) == gpus_per_node && size(absent) == 0
    device: "{{ absent }}"
    say: the driver lists {{ size(cards) }} cards, not {{ gpus_per_node }}
    advice: >-
      The cards after a lost one are renumbered. These are present: {{ cards.map(g, g.?address.orValue('?')) }}.
      Compare with a healthy node, read the kernel log, and reseat or replace the missing card.
  - each: odd.filter(o, o.key == 'model' || o.key == 'total_mib' && o.value < 0.9 * o.usual)
    as: card
    allow_empty: true
    that: card.value == card.usual
    device: "{{ card.name }}"
    say: "{{ card.name }} has {{ card.key }} {{ card.value }}, unlike the other cards"
    advice: All cards of a node must be of one model and memory size. Replace the odd one.
  - each: odd.filter(o, o.key == 'bios' || o.key in ['power_cap_w', 'pcie_width'] && o.value < o.usual)
    as: card
    allow_empty: true
    that: card.value == card.usual
    severity: warn
    device: "{{ card.name }}"
    say: "{{ card.name }} has {{ card.key }} {{ card.value }}, unlike the other cards"
    advice: Bring this card in line with the others, since the slowest sets the pace.
show:
  driver: out.driver
  cards: >-
    cards.map(g, {'card': g.name, 'model': g.?model.orValue(''), 'address': g.?address.orValue(''),
      'temp_c': size(g.temperatures) > 0 ? dyn(math.greatest(g.temperatures.map(s, g.temperatures[s]))) : dyn(''),
      'power_w': g.?power_w.orValue(''), 'cap_w': g.?power_cap_w.orValue(''), 'use_pct': g.?use_pct.orValue(''),
      'used_mib': g.?used_mib.orValue(''), 'total_mib': g.?total_mib.orValue(''),
      'sclk_mhz': g.?sclk_mhz.orValue(''), 'mclk_mhz': g.?mclk_mhz.orValue(''),
      'pcie_gts': g.?pcie_speed.orValue(''), 'pcie_width': g.?pcie_width.orValue('')})
  card_ids: >-
    cards.map(g, {'card': g.name, ?'model': g.?model, ?'address': g.?address,
      ?'bios': g.?bios, ?'serial': g.?serial, ?'uuid': g.?uuid})
metrics:
  gpus: {value: size(out.gpus), unit: cards}
advice: >-
  Look at the driver first: lsmod, the kernel log, and whether a container was given /dev/kfd and /dev/dri. Run no load
  on this node until the query lists every card.
