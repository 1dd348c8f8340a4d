# The variables that all the checklists share. docs/checklist.md explains them.
vars:
  gpus_per_node: 8
  query_timeout: 30s
  allowed_processes: []
  iface: bond0
  rdma_devices: []
  gid_index: 3
  mpi_ssh_port: 62216
  temporary_sshd: false
  # What starts the ranks on other nodes: ssh, srun or kubectl. It follows --transport.
  launcher: ssh
  mccl_env: {}
  nccl_env: {}
  min_bytes: 8M
  max_bytes: 128M
  iterations: 2
  # Average bus bandwidth in GB/s. These floors catch only a collapse: set your own from a node known to be good.
  min_busbw: 10
  warn_busbw: 50
  min_pair_busbw: 1
  warn_pair_busbw: 10
  # A node or a pair under this share of the median of like ones is retested, and then not ready. 0 compares none.
  min_peer_share: 0.7
  # What it means when a node differs from like ones: fail, warn or off.
  drift_driver: fail
  drift_runtime: fail
  drift_mtu: fail
  drift_collective: fail
  drift_bios: warn
  drift_kernel: warn
  drift_nic_firmware: warn
  drift_image: warn
  drift_qos: warn
  drift_ports: warn
  tool_paths: []
  library_paths: []

# A non-login shell does not have the image's settings.
path: ["{{ tool_paths }}", /usr/sbin, /sbin]
library_path: ["{{ library_paths }}"]
