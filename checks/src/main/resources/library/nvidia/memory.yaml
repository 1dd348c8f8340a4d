id: nvidia-memory
name: ECC is on, and the memory needs no repair
needs: [nvidia-query]
params:
  nvidia_ecc_optional: {type: string, default: GeForce|RTX|Quadro|TITAN, description: A pattern for the models on which ECC that is off only warns.}
  nvidia_max_retired_pages: {type: integer, default: 59}
let:
  cards: >-
    host.facts.gpu.gpus.map(g, merge(g.memory, {'index': g.index, 'mig': g.?mig.orValue(false),
      'optional': g.?model.orValue('').matches(nvidia_ecc_optional),
      'worn': ['remap_failed', 'sram_threshold_exceeded', 'unrepairable'].filter(f, g.memory[?f].orValue(false)),
      'pending': ['remap_pending', 'retirement_pending', 'channel_repair_pending', 'tpc_repair_pending']
        .filter(f, g.memory[?f].orValue(false))}))
expect:
  - each: cards
    as: gpu
    that: gpu.?ecc.orValue(false) && gpu.?ecc_pending.orValue(true)
    severity: "{{ gpu.optional || gpu.?ecc.orValue(false) ? 'warn' : has(gpu.ecc) ? 'fail' : 'unknown' }}"
    say: >-
      ECC is {{ !has(gpu.ecc) ? 'not stated' : gpu.ecc ? 'off from the next reset' : 'off' }}, so memory errors go unseen
    expected: ECC on
    observed: not so
    advice: Run nvidia-smi -e 1 and reset the card, if it has ECC.
  # Under MIG the driver withholds some of these.
  - each: cards
    as: gpu
    that: "!gpu.?ecc.orValue(false) || has(gpu.uncorrected) && (has(gpu.remap_pending) && has(gpu.remap_failed) || has(gpu.retirement_pending))"
    severity: "{{ gpu.mig ? 'warn' : 'unknown' }}"
    say: the card does not state its ECC counts, or its remapped rows or retired pages
    expected: values
    observed: N/A
  # Lifetime counts are of errors that a reset has dealt with.
  - each: cards
    as: gpu
    that: gpu.?uncorrected.orValue(0) == 0
    say: GPU {{ gpu.index }} has had uncorrectable ECC errors since the driver was loaded
  - each: cards
    as: gpu
    that: size(gpu.pending) == 0
    say: "GPU {{ gpu.index }} needs a reset to repair its memory: {{ gpu.pending }}"
  - each: cards
    as: gpu
    that: size(gpu.worn) == 0
    say: "GPU {{ gpu.index }} has memory that cannot be repaired: {{ gpu.worn }}"
    advice: Replace the card.
  - each: cards
    as: gpu
    that: gpu.?retired_single_bit.orValue(0) + gpu.?retired_double_bit.orValue(0) <= nvidia_max_retired_pages
    say: GPU {{ gpu.index }} has retired too many pages
    advice: Replace the card.
advice: Drain the node and reset the card with nvidia-smi -r -i INDEX. Replace it if this comes back.
