description: The error counters and the kernel log before the load.
checks:
  - {use: rocm/counters, id: amd-counters, needs: [amd-query], register: {rocm_counters: cards}}
  - {use: amd/kernel-log, register: {rocm_log_time: uptime}}
