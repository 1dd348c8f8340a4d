id: limits
name: A job may lock memory and open files
needs: [host-read]
params:
  min_locked_mib: {type: integer, default: 16384, min: 0}
  min_open_files: {type: integer, default: 16384, min: 0, description: "The hard limit, since a job can raise the soft one."}
let:
  locked: find_all(host_text, r':Max locked memory +(\S+)')[0]
  open_files: find_all(host_text, r':Max open files +\S+ +(\S+)')[0]
  # CAP_IPC_LOCK, bit 14, lifts the limit on locked memory.
  exempt: host_text.matches(r'(?m):CapEff:\s+[0-9a-f]*[4-7c-f][0-9a-f]{3}$')
expect:
  - that: locked == 'unlimited' || number(locked) >= min_locked_mib * 1048576
    severity: "{{ exempt ? 'warn' : 'fail' }}"
    say: >-
      locked memory is limited to {{ number(locked) / 1024 }} KiB{{
      exempt ? '; this login is exempt, but a job without CAP_IPC_LOCK is not' : ', too little for RDMA buffers' }}
    expected: unlimited, or {{ min_locked_mib }} MiB
    observed: "{{ number(locked) / 1024 }} KiB"
  - that: open_files == 'unlimited' || number(open_files) >= min_open_files
    say: a process can open at most {{ open_files }} files
    expected: at least {{ min_open_files }}
    observed: "{{ open_files }}"
advice: >-
  Raise memlock and nofile in /etc/security/limits.conf, with LimitMEMLOCK and LimitNOFILE in the scheduler's unit, or
  with --ulimit for a container. These are this login's limits; a job that starts another way may have others.
