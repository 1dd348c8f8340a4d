id: musa-temperature
name: No card is too hot
params:
  musa_warn_temp_c: {type: number, default: 85}
  musa_max_temp_c: {type: number, default: 95}
expect:
  - each: host.facts.gpu.gpus
    as: gpu
    that: has(gpu.temperature_c)
    severity: unknown
    say: GPU {{ gpu.index }} states no temperature
    expected: a temperature
    observed: none
    advice: Read the kernel log. A card that gives no reading may need a reset.
  - each: host.facts.gpu.gpus.filter(g, has(g.temperature_c))
    as: gpu
    allow_empty: true
    that: gpu.temperature_c < math.least(musa_warn_temp_c, musa_max_temp_c)
    severity: "{{ gpu.temperature_c < musa_max_temp_c ? 'warn' : 'fail' }}"
    say: GPU {{ gpu.index }} is at {{ gpu.temperature_c }} C
  # The count is cumulative.
  - each: host.facts.gpu.gpus.filter(g, has(g.thermal_slowdowns))
    as: gpu
    allow_empty: true
    that: gpu.thermal_slowdowns == 0
    severity: warn
    say: GPU {{ gpu.index }} has slowed down for heat {{ gpu.thermal_slowdowns }} times
advice: Check the fans, the air flow and the inlet temperature.
