description: The error counters and the kernel log before the load.
checks:
  - {use: rocm/counters, id: hygon-counters, needs: [hygon-query], register: {rocm_counters: cards}}
  - {use: hygon/kernel-log, register: {rocm_log_time: uptime}}
