id: nvidia-nvlink
name: Every NVLink is up at its rate
needs: [nvidia-model]
when: host.facts.model.?links.orValue(1) > 0
params:
  query_timeout: {type: duration, default: 30s}
argv: [nvidia-smi, nvlink, -s]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: nvidia-smi/nvlink
let:
  known: host.facts.model
  # A bridge is optional, and an unknown model may have no links.
  optional: known.bridged || !has(known.links)
  wanted: known.?links.orValue(math.greatest(out.gpus.map(g, size(g.gbps))))
  # Bridges join cards in twos, so one card alone with fewer links is no design.
  one_differs: size(out.gpus) > 2 && size(out.gpus.filter(g, size(g.gbps) < wanted)) == 1
skip_if: optional && rc == 0 && !stdout.contains('GB/s')
expect:
  - that: "!has(out.error)"
    say: "nvidia-smi cannot show the links: {{ out.message }}"
    stop: true
  - each: >-
      host.facts.gpu.gpus.map(g, (out.gpus.filter(l, l.index == g.index) + [{'index': g.index, 'gbps': []}])[0])
    as: gpu
    that: size(gpu.gbps) >= wanted
    severity: "{{ !has(known.links) && !one_differs || known.bridged && size(gpu.gbps) == 0 ? 'warn' : 'fail' }}"
    say: GPU {{ gpu.index }} has {{ size(gpu.gbps) }} active NVLinks, not {{ wanted }}
  # Drivers differ by a sixteenth in how they count the rate.
  - each: out.gpus
    as: gpu
    that: gpu.gbps.all(rate, rate >= 0.9 * known.?link_gbps.orValue(math.greatest(gpu.gbps)))
    say: GPU {{ gpu.index }} has an NVLink at only {{ math.least(gpu.gbps) }} GB/s
show:
  card_links: "out.gpus.map(g, {'card': 'GPU ' + string(g.index), 'up': size(g.gbps), 'of': wanted})"
advice: Look for Xid 74 and SXid in the kernel log, and reset the cards. If a link stays down, reseat the card or its bridge.
