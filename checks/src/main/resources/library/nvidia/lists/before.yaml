description: The error counts and the kernel log before the load.
checks:
  - use: nvidia/counters
  - use: nvidia/link-counters
  - {use: nvidia/log, register: {nvidia_log_time: uptime}}
