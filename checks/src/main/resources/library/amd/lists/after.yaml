description: What the load added to the error counters and the kernel log.
checks:
  - {use: rocm/growth, id: amd-counters-after}
  - use: amd/kernel-log
    id: amd-kernel-log-after
    when: has(host.facts.rocm_log_time)
    with: {since: "{{ host.facts.?rocm_log_time.orValue(0) }}"}
