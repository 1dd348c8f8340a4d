id: sensors
name: Temperature, power, memory and clocks are in order
params:
  rocm_warn_temp_c: {type: number, default: 95}
  rocm_max_temp_c: {type: number, default: 100}
let:
  cards: host.facts.gpu.gpus
  rated_w: host.facts.?model.?power_w.orValue(0)
  hottest: >-
    cards.filter(g, size(g.temperatures) > 0)
      .map(g, {'name': g.name, 'degrees': math.greatest(g.temperatures.map(s, g.temperatures[s]))})
expect:
  # Power is not demanded: the second die of an MI250 states none.
  - each: cards
    as: card
    that: size(card.temperatures) > 0 && (has(card.used_mib) || has(card.vram_pct))
    severity: unknown
    device: "{{ card.name }}"
    say: "{{ card.name }} does not state its {{ size(card.temperatures) > 0 ? 'memory' : 'temperature' }}"
    expected: a reading
    observed: none
    advice: A card that has hung or left the bus answers N/A. Read the kernel log.
  - each: hottest
    as: card
    allow_empty: true
    that: card.degrees < math.least(rocm_warn_temp_c, rocm_max_temp_c)
    severity: "{{ card.degrees >= rocm_max_temp_c ? 'fail' : 'warn' }}"
    say: "{{ card.name }} is at {{ card.degrees }} C"
    advice: Check the fans, the airflow or coolant, and the card's heat sink.
  - each: cards.filter(g, has(g.perf))
    as: card
    allow_empty: true
    that: "!card.perf.matches('(?i)^low$|min_[sm]clk')"
    device: "{{ card.name }}"
    say: "{{ card.name }} is held at its lowest clocks"
    expected: performance level auto
    observed: "{{ card.perf }}"
    advice: Undo it with the tool's --setperflevel auto.
  - each: cards.filter(g, has(g.sclk_mhz) && g.?use_pct.orValue(0) >= 90)
    as: card
    allow_empty: true
    that: card.sclk_mhz > 500
    severity: warn
    device: "{{ card.name }}"
    say: "{{ card.name }} is busy but runs at {{ card.sclk_mhz }} MHz"
    advice: The card may be throttled. Check its power supply and cooling.
  - each: cards.filter(g, g.?power_cap_w.orValue(0) > 0)
    as: card
    allow_empty: true
    that: card.power_cap_w >= rated_w
    severity: warn
    device: "{{ card.name }}"
    say: "{{ card.name }} is capped at {{ card.power_cap_w }} W, under its model's {{ rated_w }}"
    advice: Unless the site chose this cap, undo it with the tool's --resetpoweroverdrive.
  - each: cards.filter(g, has(g.mode))
    as: card
    allow_empty: true
    that: card.mode == 'Normal'
    severity: warn
    device: "{{ card.name }}"
    say: "{{ card.name }} is in mode {{ card.mode }}"
    advice: Other modes than Normal can cost performance. Compare with a healthy node.
