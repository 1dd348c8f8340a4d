id: ascend-idle
name: The chips are idle
params:
  query_timeout: {type: duration, default: 30s}
  allowed_processes: {type: list, default: [], description: Globs for the processes that may sit on a card.}
  ascend_max_used_mib: {type: integer, default: 6144, description: "The driver itself holds about 4 GiB of an idle 910B."}
argv: [npu-smi, info]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: npu-smi/info
let:
  processes: out.?processes.orValue([])
  foreign: processes.filter(p, !allowed_processes.exists(a, glob(p.name, string(a))))
  chips: >-
    out.gpus.map(g, merge(g, {'jobs': foreign.filter(p, p.gpu == g.index).map(p, p.name + ' (pid ' + string(p.pid) + ')'),
      'limit': ascend_max_used_mib + sum(processes.filter(p, p.gpu == g.index && !(p in foreign)).map(p, p.?used_mib.orValue(0)))}))
  # A container does not see the processes of others.
  blind: "!has(out.processes) || host.facts.?accelerator.?in_container.orValue(false)"
expect:
  - each: chips
    as: npu
    that: size(npu.jobs) == 0
    say: NPU {{ npu.index }} is in use by {{ npu.jobs }}
    expected: no process
    observed: "{{ size(npu.jobs) }}"
    in_use: true
  - each: chips.filter(g, size(g.jobs) == 0)
    as: npu
    allow_empty: true
    that: npu.used_mib <= npu.limit
    say: NPU {{ npu.index }} holds {{ npu.used_mib }} MiB of memory that no listed process accounts for
    expected: at most {{ npu.limit }} MiB
    observed: "{{ npu.used_mib }} MiB"
    in_use: blind
    advice: Look for a job on the host, where other containers' processes can be seen. If there is none, reset the chip.
  - that: out.complete
    severity: unknown
    say: the output of npu-smi is cut off
    expected: every chip's processes
    observed: only some
  - when: "!has(out.processes)"
    note: this npu-smi lists no processes, so used memory decided
advice: Stop the job first. If the process is a system one that belongs there, add its name to allowed_processes.
