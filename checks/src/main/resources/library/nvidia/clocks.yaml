id: nvidia-clocks
name: Temperature, power and clocks are in order
needs: [nvidia-query]
params:
  nvidia_temperature_margin: {type: number, default: 3, description: A card that is closer to its highest operating temperature warns.}
let:
  cards: >-
    host.facts.gpu.gpus.map(g, merge(g, {'slowed': g.reasons.filter(r, g.reasons[r] && r.endsWith('slowdown'))}))
expect:
  - each: cards
    as: gpu
    that: "has(gpu.temperature.gpu) && ['hw_slowdown', 'sw_thermal_slowdown'].all(r, r in gpu.reasons)"
    severity: unknown
    say: the card does not state its temperature, or whether it is throttled
    expected: values
    observed: N/A
    advice: Read the kernel log. A virtual GPU never states them; check its host.
  # A power cap is normal. So is a software slowdown of a card that has no work.
  - each: cards
    as: gpu
    that: size(gpu.slowed) == 0
    severity: "{{ gpu.slowed == ['sw_thermal_slowdown'] && gpu.reasons.?idle.orValue(false) ? 'warn' : 'fail' }}"
    say: "GPU {{ gpu.index }} is throttled: {{ gpu.slowed }}"
    expected: no slowdown
    observed: "{{ gpu.slowed }}"
    advice: For a thermal slowdown, check fans, airflow and the heat sink. For a power brake, check the power supplies and cables.
  - each: >-
      cards.filter(g, has(g.temperature.gpu)).map(g, [g.temperature].map(t, {'index': g.index, 'margins':
        [?t.?margin] + [?t.?max, ?t.?slowdown].map(limit, limit - t.gpu)
          + (has(t.memory) && has(t.max_memory) ? [t.max_memory - t.memory] : [])})[0])
    as: gpu
    allow_empty: true
    that: gpu.margins.all(m, m >= nvidia_temperature_margin)
    severity: "{{ gpu.margins.exists(m, m < 0) ? 'fail' : 'warn' }}"
    say: GPU {{ gpu.index }} or its memory is at or near its highest operating temperature
    expected: a margin of {{ nvidia_temperature_margin }} C
    observed: "{{ math.least(gpu.margins) }} C"
    advice: Check fans, airflow and the heat sink.
  - each: cards
    as: gpu
    that: gpu.power.limit >= gpu.power.default_limit
    severity: warn
    say: GPU {{ gpu.index }} has a lowered power limit
  # Newer drivers have no application clocks.
  - each: cards
    as: gpu
    that: gpu.clocks.?application.orValue(0) >= gpu.clocks.?default_application.orValue(0)
    severity: warn
    say: GPU {{ gpu.index }} has lowered application clocks
advice: Unless it is intended, restore the default with nvidia-smi -pl WATTS or nvidia-smi -rac.
