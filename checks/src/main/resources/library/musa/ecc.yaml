id: musa-ecc
name: No card has an uncorrectable memory error
let:
  # Only inline ECC has counters. With it off they read N/A, and there is nothing to judge.
  counted: >-
    host.facts.gpu.gpus.filter(g, has(g.ecc_uncorrectable) || g.?inline_ecc.orValue('').matches('(?i)^(on|enabled)$'))
  unprotected: host.facts.gpu.gpus.filter(g, g.?on_die_ecc.orValue('').matches('(?i)^(off|disabled)$') && !(g in counted))
  retiring: host.facts.gpu.gpus.filter(g, g.?retirement_pending.orValue('').matches('(?i)^(yes|[1-9])'))
when: size(counted) + size(unprotected) + size(retiring) > 0
expect:
  - each: counted
    as: gpu
    allow_empty: true
    that: has(gpu.ecc_uncorrectable)
    severity: unknown
    say: GPU {{ gpu.index }} has inline ECC on, but states no count of errors
    expected: a count
    observed: N/A
  - each: counted.filter(g, has(g.ecc_uncorrectable))
    as: gpu
    allow_empty: true
    that: gpu.ecc_uncorrectable == 0
    say: GPU {{ gpu.index }} has {{ gpu.ecc_uncorrectable }} uncorrectable ECC errors
  - each: host.facts.gpu.gpus
    as: gpu
    that: "!(gpu in retiring)"
    say: GPU {{ gpu.index }} has a bad page that waits to be retired
    expected: none pending
    observed: "{{ gpu.retirement_pending }}"
  - each: host.facts.gpu.gpus
    as: gpu
    that: "!(gpu in unprotected)"
    severity: warn
    say: GPU {{ gpu.index }} has ECC switched off
    expected: "ON"
    observed: "{{ gpu.on_die_ecc }}"
    advice: Without ECC, a memory error changes results in silence. Switch it on.
advice: Reset the card when it is free. Replace it if errors recur.
