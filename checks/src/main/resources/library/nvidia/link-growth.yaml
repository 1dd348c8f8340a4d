id: nvidia-link-growth
name: The load caused no NVLink errors to speak of
use: nvidia/link-counters
needs: [nvidia-link-counters]
register: nvidia_links_after
params:
  nvidia_max_link_errors: {type: integer, default: 100, description: "What one link may gain of each error that is resent, such as CRC errors."}
let:
  # NVLink 5 also counts its traffic, and the errors that it corrects all the time.
  grown: >-
    out.gpus.map(g, host.facts.nvidia_links_before.gpus.filter(b, b.index == g.index).map(b,
      g.counters.filter(c, c.matches('error|recovery|discard') && !c.matches('^(fec|raw)_') && g.counters[c] != b.counters[c]).map(c,
        g.counters[c].map(l, {'index': g.index, 'link': l, 'counter': c, 'by': g.counters[c][l] - b.counters[c][l]})))).flatten(3)
expect:
  - each: grown
    as: gpu
    allow_empty: true
    that: "gpu.by <= (gpu.counter.contains('recovery') ? 0 : nvidia_max_link_errors)"
    say: link {{ gpu.link }} of GPU {{ gpu.index }} gained {{ gpu.by }} {{ gpu.counter }} under load
    advice: Reseat the card or its bridge. If the errors stay with that link, contact the vendor.
