id: ascend-hccs
name: Every HCCS link is up
use: ascend/details
with: {npu_topics: [hccs]}
when: host.facts.model.?links.orValue(1) > 0
let:
  known: has(host.facts.model.links)
  stated: out.gpus.filter(g, has(g.hccs_health) && has(g.lanes))
expect:
  - each: out.gpus
    as: npu
    that: npu in stated
    severity: "{{ known ? 'unknown' : 'warn' }}"
    say: the HCCS links of NPU {{ npu.index }} cannot be read
    expected: their health and lanes
    observed: "{{ npu.said }}"
    advice: If these cards have no HCCS, or this npu-smi cannot show it, pass -e ascend_links=0.
  - each: stated
    as: npu
    allow_empty: true
    that: npu.hccs_health in ['OK', 'Healthy']
    say: NPU {{ npu.index }} reports its HCCS health as {{ npu.hccs_health }}
  - when: known
    each: stated
    as: npu
    allow_empty: true
    that: size(npu.lanes.filter(n, n > 0)) >= host.facts.model.links
    say: NPU {{ npu.index }} has {{ size(npu.lanes.filter(n, n > 0)) }} HCCS links up, not {{ host.facts.model.links }}
  - each: stated
    as: npu
    allow_empty: true
    that: npu.lanes.all(n, n == 0 || n == math.greatest(npu.lanes))
    say: an HCCS link of NPU {{ npu.index }} has lost lanes
    expected: "{{ math.greatest(npu.lanes) }} lanes on each link"
    observed: "{{ npu.lanes }}"
show:
  card_links: >-
    stated.map(g, {'card': 'NPU ' + string(g.index), 'up': size(g.lanes.filter(n, n > 0)),
      'of': host.facts.model.?links.orValue(size(g.lanes))})
advice: Restart the node to train the links again, and reseat the card if that does not help. For cards without HCCS, pass -e ascend_links=0.
