# The part that all comparisons share. Whoever uses it adds `same`.
params:
  level: {type: string, choices: [fail, warn, "off"]}
when: level != 'off'
among: host.facts.gpu.gpus[0].model
severity: "{{ level == 'warn' ? 'warn' : 'fail' }}"
on_unknown: "{{ level == 'warn' ? 'warn' : 'unknown' }}"
