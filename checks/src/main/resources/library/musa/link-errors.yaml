# The command behind the checks of MTLink's counters. FEC corrections are left out: good links make millions.
id: musa-link-errors
params:
  links_per_gpu: {type: integer, default: 14, min: 0, description: 0 for cards without MTLink.}
  query_timeout: {type: duration, default: 30s}
when: links_per_gpu > 0
argv: [mthreads-gmi, mtlink, -e]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: mthreads-gmi/mtlink-errors
let:
  stated: out.?gpus.orValue([]).filter(g, g.links.exists(l, has(l.replay) && has(l.recovery)))
  totals: >-
    stated.map(g, {'index': g.index, 'replay': sum(g.links.map(l, l.?replay.orValue(0))),
                   'broken': sum(g.links.map(l, l.?recovery.orValue(0) + l.?framing.orValue(0)))})
expect:
  - each: host.facts.gpu.gpus
    as: gpu
    that: stated.exists(g, g.index == gpu.index)
    severity: unknown
    say: the MTLink counters of GPU {{ gpu.index }} cannot be read
    expected: replay and recovery errors
    observed: "{{ out.?message.orValue('none') }}"
    stop: true
advice: Restart the node and run the load again. If the counters grow again, reseat the card or its bridge.
