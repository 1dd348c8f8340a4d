id: musa-query
name: The driver answers
params:
  gpus_per_node: {type: integer, default: 0, min: 0}
  query_timeout: {type: duration, default: 30s}
argv: [mthreads-gmi, -q]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: mthreads-gmi/query
register: gpu
let:
  wanted: "gpus_per_node > 0 ? gpus_per_node : math.greatest(1, out.?attached.orValue(1))"
expect:
  - that: "!has(out.error)"
    say: "mthreads-gmi cannot query the cards: {{ out.message }}"
    expected: a list of cards
    observed: "{{ out.message }}"
    stop: true
  - that: size(out.gpus) >= wanted
    say: mthreads-gmi -q lists {{ size(out.gpus) }} cards, not {{ wanted }}
  - each: out.gpus.filter(g, has(g.used_mib) && has(g.total_mib))
    as: gpu
    allow_empty: true
    that: gpu.used_mib <= gpu.total_mib
    say: GPU {{ gpu.index }} reports more memory in use than it has
    advice: A card shows too little memory when the IOMMU is not in effect. Check the BIOS and the kernel command line.
show:
  driver: out.driver
  cards: >-
    out.gpus.map(g, {'gpu': g.index, ?'model': g.?model, ?'temp_c': g.?temperature_c, ?'power_w': g.?power_w,
                     ?'limit_w': g.?power_limit_w, ?'clock_mhz': g.?clock_mhz, ?'used_mib': g.?used_mib,
                     ?'ecc_errors': g.?ecc_uncorrectable, ?'pcie_gen': g.?pcie_gen, ?'pcie_width': g.?width})
metrics:
  gpus: {value: size(out.gpus), unit: cards}
advice: Look at the driver and the kernel log first. A container must be started with the mthreads runtime.
