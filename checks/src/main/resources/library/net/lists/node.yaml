description: The training interface and its RDMA devices.
checks:
  - use: net/interface
  - use: net/bond
  - use: net/rdma
  - use: net/gid
