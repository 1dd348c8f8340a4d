id: nvidia-cards
name: All cards are there, and alike
needs: [nvidia-query]
params:
  gpus_per_node: {type: integer, default: 8, min: 0}
let:
  cards: host.facts.gpu.gpus
expect:
  - that: size(cards) == host.facts.gpu.attached
    severity: unknown
    say: the report does not describe every attached card
    advice: Run nvidia-smi -q by hand, and see where it stops.
  - that: gpus_per_node == 0 || size(cards) == gpus_per_node
    say: nvidia-smi lists {{ size(cards) }} cards, not {{ gpus_per_node }}
    expected: "{{ gpus_per_node }} cards"
    observed: "{{ cards.map(g, g.address) }}"
    advice: Find the missing bus address by comparing with a healthy node, read the kernel log, and reseat or replace that card.
  - each: cards
    as: gpu
    that: gpu.model == commonest(cards.map(g, g.model))
    severity: "{{ gpus_per_node == 0 ? 'warn' : 'fail' }}"
    say: GPU {{ gpu.index }} is a {{ gpu.model }}, unlike the other cards
  - each: cards
    as: gpu
    that: gpu.bios == commonest(cards.filter(g, g.model == gpu.model).map(g, g.bios))
    severity: warn
    say: GPU {{ gpu.index }} has VBIOS {{ gpu.bios }}, unlike the other cards
advice: Give a training node one model of card, with one VBIOS.
