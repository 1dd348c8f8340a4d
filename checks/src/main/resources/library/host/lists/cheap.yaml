description: Limits, memory, processors, clock, local disks and the kernel log, in three quick commands that only read.
checks:
  - use: host/read
  - use: host/limits
  - use: host/memory
  - use: host/governor
  - use: host/clock
  - use: host/disks
  - use: host/shm
  - use: host/log
