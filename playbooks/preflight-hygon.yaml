# The take-off checklist for Hygon nodes. docs/hygon.md explains it.
name: Hygon preflight
import: parts/site
vars:
  tool_paths: [/opt/hyhal/bin, /opt/dtk/bin, /opt/rccl-tests/build, /opt/mpi/bin]
  library_paths: [/opt/hyhal/lib, /opt/dtk/lib, /opt/mpi/lib]

before_load:
  # The memory of the load before may take a moment to be freed.
  - {use: hygon/idle, retries: 2}

stages:
  - id: gpu
    name: GPU query and occupancy
    checks:
      - use: hygon/lists/gpu
      - {use: hygon/kernel-log, on_unknown: warn}
      - {use: host/lists/cheap, severity: warn, on_unknown: warn}

  - id: copy
    name: Copy paths
    checks:
      - use: hygon/lists/copy

  - id: links
    name: Interconnect and PCIe
    checks:
      - use: hygon/lists/links

  - id: network
    name: Network and RDMA
    warn_only: run.inventory_size == 1
    checks:
      - use: net/lists/node
      - {use: net/lists/cheap, severity: warn, on_unknown: warn}

  - id: collective
    name: Single-node collectives
    checks:
      - {use: collective/lists/node, with: {library: RCCL}, needs: [hygon-idle]}
      - {use: collective/peak, with: {library: RCCL}, needs: [hygon-idle, hygon-model]}

  - id: consistency
    name: Like nodes agree
    scope: fleet
    checks:
      - {use: fleet/lists/consistency, needs: [hygon-query, hygon-runtime, interface]}
      - use: collective/lists/outliers

  - id: pairs
    name: Two-node all-reduce
    scope: pairs
    checks:
      - use: net/lists/reach
      - {use: collective/lists/pair, with: {library: RCCL}, needs: [hygon-idle]}
      - {use: collective/pair-outlier, of: pair-allreduce}
