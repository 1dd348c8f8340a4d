# The take-off checklist for NVIDIA nodes. docs/nvidia.md explains its own checks, and docs/checklist.md the shared ones.
name: NVIDIA preflight
import: parts/site
vars:
  nvidia_read_log: true
  tool_paths: [/usr/local/cuda/bin, /opt/nccl-tests/build, /usr/local/mpi/bin, /usr/local/openmpi/bin]
  library_paths: [/usr/local/cuda/lib64, /usr/local/mpi/lib, /usr/local/openmpi/lib]

before_load:
  # The memory of the load before may take a moment to be freed.
  - {use: nvidia/idle, retries: 2}

stages:
  - id: gpu
    name: GPU query and occupancy
    checks:
      - use: nvidia/lists/gpu
      - {use: nvidia/log, when: nvidia_read_log}
      - {use: host/lists/cheap, severity: warn, on_unknown: warn}

  - id: copy
    name: Copy paths
    checks:
      - use: nvidia/lists/copy

  - id: links
    name: Interconnect and PCIe
    checks:
      - use: nvidia/lists/links

  - id: network
    name: Network and RDMA
    warn_only: run.inventory_size == 1
    checks:
      - use: net/lists/node
      - {use: net/lists/cheap, severity: warn, on_unknown: warn}

  - id: collective
    name: Single-node collectives
    checks:
      - {use: collective/lists/node, with: {library: NCCL}, needs: [nvidia-idle]}
      - {use: collective/peak, with: {library: NCCL}, needs: [nvidia-idle, nvidia-model]}

  - id: consistency
    name: Like nodes agree
    scope: fleet
    checks:
      - {use: fleet/lists/consistency, needs: [nvidia-query, nvidia-runtime, interface]}
      - use: collective/lists/outliers

  - id: pairs
    name: Two-node all-reduce
    scope: pairs
    checks:
      - use: net/lists/reach
      - {use: collective/lists/pair, with: {library: NCCL}, needs: [nvidia-idle]}
      - {use: collective/pair-outlier, of: pair-allreduce}
