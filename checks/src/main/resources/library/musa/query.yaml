id: query
name: The driver answers, and all cards are alike
params:
  gpus_per_node: {type: integer, default: 8, min: 1}
  query_timeout: {type: duration, default: 30s}
  gpu_memory_mib:
    type: map
    default: {MTT S4000: 49152, MTT S5000: 81920}
    description: The memory that each model should report.
argv: [mthreads-gmi, -q]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: mthreads-gmi/query
register: gpu
let:
  absent: lists.range(gpus_per_node).filter(i, !out.gpus.exists(g, g.index == i)).map(i, 'GPU ' + string(i))
  model: commonest(out.gpus.filter(g, has(g.model)).map(g, g.model))
  bios: commonest(out.gpus.filter(g, has(g.bios)).map(g, g.bios))
  full_mib: math.greatest(out.gpus.map(g, g.?total_mib.orValue(0)) + [number(gpu_memory_mib[?model].orValue(0))])
expect:
  - that: "!has(out.error)"
    say: "mthreads-gmi cannot query the cards: {{ out.message }}"
    expected: "{{ gpus_per_node }} cards"
    observed: "{{ out.message }}"
    stop: true
  - that: size(out.gpus) == gpus_per_node && size(absent) == 0
    device: "{{ absent }}"
    say: >-
      mthreads-gmi -q lists {{ size(out.gpus) }} cards, not {{ gpus_per_node }}{{ size(absent) > 0 ? '; it has no ' : '' }}{{ absent }}
    advice: >-
      The cards after a lost one may be renumbered. These are present:
      {{ out.gpus.map(g, g.?address.orValue('?')) }}. Find the missing bus address by comparing with a healthy node,
      read the kernel log, and reseat or replace that card.
  - each: out.gpus
    as: gpu
    that: gpu.model == model
    say: GPU {{ gpu.index }} is a {{ gpu.model }}, unlike the other cards
    advice: All cards of a node must be of one model. Replace the odd one.
  - each: out.gpus
    as: gpu
    that: gpu.bios == bios
    say: GPU {{ gpu.index }} has BIOS {{ gpu.bios }}, unlike the other cards
    advice: Flash all cards of the node to one MTBios version.
  - each: out.gpus
    as: gpu
    # Inline ECC takes a share; a missing IOMMU set-up takes a third.
    that: gpu.total_mib >= 0.8 * full_mib
    say: GPU {{ gpu.index }} reports {{ gpu.total_mib }} MiB of memory, not {{ full_mib }}
    expected: "{{ full_mib }} MiB"
    observed: "{{ gpu.total_mib }} MiB"
    advice: A card shows too little memory when the IOMMU is not in effect. Check the BIOS and the kernel command line.
  - note: "{{ size(out.gpus) }} x {{ model }}, BIOS {{ bios }}, driver {{ out.?driver.orValue('not stated') }}"
show:
  driver: out.driver
  card_ids: >-
    out.gpus.map(g, {'card': 'GPU ' + string(g.index), ?'model': g.?model, ?'address': g.?address,
      ?'bios': g.?bios, ?'serial': g.?serial, ?'uuid': g.?uuid})
metrics:
  gpus: {value: size(out.gpus), unit: cards}
advice: >-
  Look at the driver and the management interface first (lsmod, the kernel log, and whether the container was
  started with the mthreads runtime). Run no load on this node until the query works and lists every card.
