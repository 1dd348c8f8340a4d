id: idle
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
  max_used_mib_unlisted:
    type: integer
    default: 128
    description: The same where the driver cannot list processes, so that memory is the only sign of a job.
argv: [mthreads-gmi]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: mthreads-gmi/table
let:
  listed: has(out.processes)
  processes: out.?processes.orValue([])
  allowed: >-
    processes.filter(p, allowed_processes.exists(a,
      glob(p.name, string(a)) || glob(p.name.substring(p.name.lastIndexOf('/') + 1), string(a))))
  # The driver can briefly list a process 0, which is nobody's job.
  foreign: processes.filter(p, !(p in allowed) && p.pid != 0)
  occupied: foreign.map(p, p.gpu).distinct()
  limit: "listed ? max_used_mib : max_used_mib_unlisted"
  cards: >-
    out.gpus.map(g, merge(g, {'allowed_mib': sum(allowed.filter(p, p.gpu == g.index).map(p, p.?used_mib.orValue(0)))}))
register:
  occupancy: >-
    {'busy': size(foreign) > 0 || !listed, 'allowed_mib': math.greatest(cards.map(g, g.allowed_mib))}
expect:
  - that: "!has(out.error)"
    say: "mthreads-gmi cannot show the cards: {{ out.message }}"
    expected: a table of cards and processes
    observed: "{{ out.message }}"
    advice: Look at the driver and the kernel log first.
    stop: true
  - each: occupied
    as: gpu
    allow_empty: true
    that: size(foreign.filter(p, p.gpu == gpu)) == 0
    say: >-
      GPU {{ gpu }} is in use by {{ foreign.filter(p, p.gpu == gpu).map(p, p.name + ' (pid ' + string(p.pid) + ')') }}
    expected: no process
    observed: "{{ size(foreign.filter(p, p.gpu == gpu)) }}"
    in_use: true
  - each: cards
    as: gpu
    that: gpu.index in occupied || gpu.used_mib - gpu.allowed_mib <= limit
    say: >-
      GPU {{ gpu.index }} holds {{ gpu.used_mib }} MiB of memory
      {{ listed ? 'that no listed process accounts for' : 'and the driver cannot list processes' }}
    expected: at most {{ limit + gpu.allowed_mib }} MiB
    observed: "{{ gpu.used_mib }} MiB"
    in_use: "!listed"
    advice: >-
      Look for a job on the host, where other containers' processes can be seen, and stop it. Memory that stays held
      with no process follows a firmware fault; the card then needs a reset.
  - each: host.facts.?gpu.?gpus.orValue([])
    as: gpu
    allow_empty: true
    that: cards.exists(g, g.index == gpu.index)
    severity: unknown
    say: the table has no readable row for GPU {{ gpu.index }}
    expected: its used memory
    observed: no row
  - that: out.complete
    severity: unknown
    say: the list of processes is missing or cut off
    expected: a whole 'Processes:' section
    observed: "{{ out.process_state }}"
    stop: true
  - that: out.process_state != 'unrecognised'
    severity: warn
    say: the list of processes could not be read, so used memory decided
  - when: out.process_state == 'query-failed'
    note: this driver cannot list processes, so used memory decided
advice: >-
  Stop the training or inference job first: copy and collective results mean nothing beside it. If the process is a
  system one that belongs there, add its name to allowed_processes.
