id: nvidia-idle
name: The cards are idle
params:
  query_timeout: {type: duration, default: 30s}
  allowed_processes:
    type: list
    default: []
    description: Globs for the processes that may sit on a card, matched against the whole name and its last part.
  max_used_mib:
    type: integer
    default: 1024
    description: Memory that may be in use on a card, beyond that of allowed processes.
run: |
  for mark in {{ ['/.dockerenv', '/run/.containerenv', '/var/run/secrets/kubernetes.io'].map(m, sysroot + m) }}; do
    [ ! -e "$mark" ] || echo in-container >&2
  done
  exec nvidia-smi -q -d MEMORY,UTILIZATION,PIDS
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: nvidia-smi/query
let:
  cards: >-
    out.gpus.map(g, merge(g, {'allowed': g.?processes.orValue([]).filter(p, allowed_processes.exists(a,
        glob(p.name, string(a)) || glob(p.name.substring(p.name.lastIndexOf('/') + 1), string(a))))}))
      .map(g, merge(g, {'foreign': g.?processes.orValue([]).filter(p, !(p in g.allowed)),
                        'limit': max_used_mib + sum(g.allowed.map(p, p.?used_mib.orValue(0)))}))
expect:
  - that: "!has(out.error) && size(out.lost) == 0"
    say: "nvidia-smi cannot show every card: {{ has(out.error) ? out.message : out.lost }}"
    expected: every card's memory and processes
    observed: an error
    advice: Look at the driver and the kernel log first.
    stop: true
  - each: cards
    as: gpu
    that: size(gpu.foreign) == 0
    say: GPU {{ gpu.index }} is in use by {{ gpu.foreign.map(p, p.name + ' (pid ' + string(p.pid) + ')') }}
    expected: no process
    in_use: true
  # A container is not shown the processes of others.
  - each: cards
    as: gpu
    that: size(gpu.foreign) > 0 || gpu.used_mib <= gpu.limit
    say: GPU {{ gpu.index }} holds {{ gpu.used_mib }} MiB of memory that no listed process accounts for
    expected: at most {{ gpu.limit }} MiB
    observed: "{{ gpu.used_mib }} MiB"
    in_use: stderr.contains('in-container') || !has(gpu.processes) || gpu.?utilization.orValue(0) > 0
    advice: Look for a job on the host, with fuser -v /dev/nvidia*, and stop it. If there is none, reset the card.
  - that: size(cards) == out.attached
    severity: unknown
    say: the report does not describe every attached card
advice: >-
  Stop the training or inference job first: copy and collective results mean nothing beside it. If the process is a
  system one that belongs there, add its name to allowed_processes.
