id: nvidia-growth
name: The load caused no memory errors and few PCIe replays
use: nvidia/query
needs: [nvidia-counters]
register: nvidia_after
params:
  nvidia_max_corrected: {type: integer, default: 100, description: Correctable ECC errors that one card may gain.}
  nvidia_max_replays: {type: integer, default: 80, description: PCIe replays that one card may gain.}
let:
  before: host.facts.nvidia_before.gpus
  cards: out.gpus.map(g, before.filter(b, b.address == g.address).map(b, merge(g, {'before':b}))).flatten()
  protected: cards.filter(g, g.before.memory.?ecc.orValue(false))
expect:
  - each: before
    as: gpu
    that: cards.exists(g, g.address == gpu.address)
    say: GPU {{ gpu.index }} ({{ gpu.address }}) dropped out under load
  - each: protected
    as: gpu
    allow_empty: true
    that: gpu.memory.uncorrected - gpu.before.memory.uncorrected <= 0
    say: GPU {{ gpu.index }} had uncorrectable ECC errors under load
  - each: protected
    as: gpu
    allow_empty: true
    that: gpu.memory.corrected - gpu.before.memory.corrected <= nvidia_max_corrected
    say: GPU {{ gpu.index }} corrected {{ gpu.memory.corrected - gpu.before.memory.corrected }} ECC errors under load
  - each: cards
    as: gpu
    that: >-
      !['remap_pending', 'remap_failed', 'retirement_pending'].exists(f, gpu.memory[?f].orValue(false))
        && gpu.?recovery.orValue('None') == 'None'
    say: GPU {{ gpu.index }} needs a reset or a repair after the load
    expected: nothing pending
    observed: "{{ gpu.memory }}"
  - each: cards
    as: gpu
    that: gpu.pcie.replays - gpu.before.pcie.replays <= nvidia_max_replays
    say: GPU {{ gpu.index }} replayed {{ gpu.pcie.replays - gpu.before.pcie.replays }} PCIe packets under load
    advice: Reseat the card and its riser.
  - each: cards
    as: gpu
    that: "!gpu.reasons.exists(r, gpu.reasons[r] && r.startsWith('hw_'))"
    say: "GPU {{ gpu.index }} is throttled after the load: {{ gpu.reasons.filter(r, gpu.reasons[r]) }}"
    expected: no slowdown
    observed: a hardware slowdown
    advice: Check the cooling and the power supplies.
advice: Read the kernel log, reset the card and repeat the run. Replace the card if this comes back.
