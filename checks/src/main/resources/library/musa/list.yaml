id: list
name: Every card is listed
params:
  gpus_per_node: {type: integer, default: 8, min: 1}
  query_timeout: {type: duration, default: 30s}
argv: [mthreads-gmi, -L]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: mthreads-gmi/list
let:
  absent: lists.range(gpus_per_node).filter(i, !out.gpus.exists(g, g.index == i)).map(i, 'GPU ' + string(i))
expect:
  - that: "!has(out.error)"
    say: "mthreads-gmi cannot list the cards: {{ out.message }}"
    expected: "{{ gpus_per_node }} cards"
    observed: "{{ out.message }}"
    stop: true
  - that: size(out.gpus) == gpus_per_node && size(absent) == 0
    device: "{{ absent }}"
    say: >-
      mthreads-gmi -L lists {{ size(out.gpus) }} cards, not {{ gpus_per_node }}{{ size(absent) > 0 ? '; it has no ' : '' }}{{ absent }}
advice: A card has dropped out or the driver is at fault. Read the kernel log, then reload the driver or reseat the card.
