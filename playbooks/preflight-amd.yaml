# The take-off checklist for AMD nodes. docs/amd.md explains it.
name: AMD preflight
import: parts/site
vars:
  tool_paths: [/opt/rocm/bin, /opt/rccl-tests/build, /opt/ompi/bin]
  library_paths: [/opt/rocm/lib, /opt/ompi/lib]

before_load:
  # The memory of the load before may take a moment to be freed.
  - {use: amd/idle, retries: 2}

stages:
  - id: gpu
    name: GPU query and occupancy
    checks:
      - use: amd/lists/gpu
      - {use: amd/kernel-log, on_unknown: warn}
      - {use: host/lists/cheap, severity: warn, on_unknown: warn}

  - id: copy
    name: Copy paths
    checks:
      - use: amd/lists/copy

  - id: links
    name: Interconnect and PCIe
    checks:
      - use: amd/lists/links

  - id: network
    name: Network and RDMA
    warn_only: run.inventory_size == 1
    checks:
      - use: net/lists/node
      - {use: net/lists/cheap, severity: warn, on_unknown: warn}

  - id: collective
    name: Single-node collectives
    checks:
      - {use: collective/lists/node, with: {library: RCCL}, needs: [amd-idle]}
      - {use: collective/peak, with: {library: RCCL}, needs: [amd-idle, amd-model]}

  - id: consistency
    name: Like nodes agree
    scope: fleet
    checks:
      - {use: fleet/lists/consistency, needs: [amd-query, amd-runtime, interface]}
      - use: collective/lists/outliers

  - id: pairs
    name: Two-node all-reduce
    scope: pairs
    checks:
      - use: net/lists/reach
      - {use: collective/lists/pair, with: {library: RCCL}, needs: [amd-idle]}
      - {use: collective/pair-outlier, of: pair-allreduce}
