id: musa-power
name: No card is held below its power limit or clock
let:
  limited: host.facts.gpu.gpus.filter(g, has(g.power_limit_w) && has(g.default_power_limit_w))
  # An idle card lowers its clock.
  working: host.facts.gpu.gpus.filter(g, has(g.clock_mhz) && has(g.max_clock_mhz) && g.?busy_percent.orValue(0) >= 80)
when: size(limited) + size(working) > 0
expect:
  - each: limited
    as: gpu
    allow_empty: true
    that: gpu.power_limit_w >= gpu.default_power_limit_w
    severity: warn
    say: GPU {{ gpu.index }} is capped at {{ gpu.power_limit_w }} W, under its default of {{ gpu.default_power_limit_w }}
  - each: working
    as: gpu
    allow_empty: true
    that: gpu.clock_mhz * 2 >= gpu.max_clock_mhz
    severity: warn
    say: GPU {{ gpu.index }} is busy at only {{ gpu.clock_mhz }} of {{ gpu.max_clock_mhz }} MHz
advice: The slowest card sets a job's pace. Unless this is meant, restore the limit, and check the power supply and the cooling.
