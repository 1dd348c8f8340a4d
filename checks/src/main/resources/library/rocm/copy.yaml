id: copy
name: Copies to, from and inside every card have bandwidth
params:
  rocm_min_copy_gbs: {type: number, default: 5, description: "In GB/s. It catches only a collapse."}
  rocm_copy_timeout: {type: duration, default: 10m}
run: |
  if rocm-bandwidth-test -h 2>&1 | grep -qi plugin; then
    echo 'cannot use the plugin-based rocm-bandwidth-test of ROCm 7' >&2; exit 126
  fi
  rocm-bandwidth-test
timeout: "{{ rocm_copy_timeout }}"
load: true
on_unknown: warn
parse: rocm-bandwidth-test
let:
  listed: host.facts.gpu.gpus
  cards: >-
    out.gpus.map(c, {'rates': c, 'names': listed.filter(g, has(g.address) && g.address.split(':')[1] == c.?bus.orValue('')).map(g, g.name)})
      .map(c, merge(c.rates, {'name': size(c.names) == 1 ? c.names[0] : 'test device ' + string(c.rates.device)}))
  ways: "{'to_card': 'from the host', 'from_card': 'to the host', 'inside': 'within its memory'}"
  copies: >-
    ways.map(w, cards.map(c, {'name': c.name, 'way': ways[w], 'rate': c[w],
      'floor': math.greatest(rocm_min_copy_gbs, math.round(0.7 * cards.map(o, o[w]).sort()[size(cards) / 2]))})).flatten()
expect:
  - that: size(cards) >= size(listed)
    say: the test copied on {{ size(cards) }} cards, not {{ size(listed) }}
    advice: Unset ROCR_VISIBLE_DEVICES, and check each card's render node.
  - each: copies
    as: copy
    that: copy.rate >= copy.floor
    say: "{{ copy.name }} copies {{ copy.way }} at only {{ copy.rate }} GB/s"
advice: Check the card's PCIe link and memory clock, then reseat it.
