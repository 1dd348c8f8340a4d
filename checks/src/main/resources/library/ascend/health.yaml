id: ascend-health
name: Every chip is healthy and cool
params:
  ascend_warn_temp_c: {type: number, default: 90}
  ascend_max_temp_c: {type: number, default: 105}
let:
  chips: host.facts.gpu.gpus
expect:
  - each: chips
    as: npu
    that: has(npu.health) && has(npu.temperature_c)
    severity: unknown
    say: "npu-smi does not state the {{ has(npu.health) ? 'temperature' : 'health' }} of NPU {{ npu.index }}"
    expected: a value
    observed: none
  # Warning is the vendor's minor alarm. UNKNOWN is a chip that is absent or has not started.
  - each: chips.filter(g, has(g.health))
    as: npu
    allow_empty: true
    that: npu.health == 'OK'
    severity: "{{ npu.health == 'Warning' ? 'warn' : 'fail' }}"
    say: NPU {{ npu.index }} reports its health as {{ npu.health }}
    advice: Read its error code with npu-smi info -t health -i {{ npu.npu }} -c {{ npu.chip }}, and look that up in the vendor's list.
  - each: chips.filter(g, has(g.temperature_c))
    as: npu
    allow_empty: true
    that: npu.temperature_c < math.least(ascend_warn_temp_c, ascend_max_temp_c)
    severity: "{{ npu.temperature_c < ascend_max_temp_c ? 'warn' : 'fail' }}"
    say: NPU {{ npu.index }} is at {{ npu.temperature_c }} C
    advice: Check the fans, the air flow and the inlet temperature.
advice: Read the kernel log. A chip that gives no reading may need a reset.
