id: allreduce-peak
name: All-reduce with large messages reaches this model's floor
use: collective/perf
when: has(host.facts.model) && has(host.facts.model.busbw)
with:
  program: all_reduce_perf
  others: []
  min_bytes: "{{ host.facts.model.busbw_bytes }}"
  max_bytes: "{{ host.facts.model.busbw_bytes }}"
  iterations: 20
  warmup_iterations: 5
  min_busbw: "{{ host.facts.model.busbw }}"
  warn_busbw: 0
advice: >-
  This floor comes from {{ host.facts.model.source }}. Look for a card that is throttled, a link that is down, or a
  setting that switches off a faster algorithm.
