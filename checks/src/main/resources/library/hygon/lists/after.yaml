description: What the load added to the error counters and the kernel log.
checks:
  - {use: rocm/growth, id: hygon-counters-after}
  - use: hygon/kernel-log
    id: hygon-kernel-log-after
    when: has(host.facts.rocm_log_time)
    with: {since: "{{ host.facts.?rocm_log_time.orValue(0) }}"}
