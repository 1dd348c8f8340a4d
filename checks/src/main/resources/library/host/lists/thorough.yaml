description: What may be slow, may write, or may stick on a dead mount.
checks:
  - use: host/nvme
  - use: host/container
  - use: host/mounts
  - use: host/storage
