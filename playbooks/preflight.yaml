# The take-off checklist for Moore Threads nodes. docs/checklist.md explains each stage and lists every variable.
name: Moore Threads preflight
import: parts/site
vars:
  links_per_gpu: 14
  tool_paths: [/usr/local/musa/bin, /usr/local/musa/mccl_test, /usr/local/openmpi/bin]
  library_paths: [/usr/local/musa/lib, /usr/local/openmpi/lib]

before_load:
  # The memory of the load before may take a moment to be freed.
  - {use: musa/idle, retries: 2}

stages:
  - id: gpu
    name: GPU query and occupancy
    checks:
      - use: musa/lists/gpu
      - {use: musa/lists/cheap, severity: warn, on_unknown: warn}
      - {use: host/lists/cheap, severity: warn, on_unknown: warn}

  - id: copy
    name: Copy paths
    checks:
      - use: musa/lists/copy

  - id: links
    name: Interconnect and PCIe
    checks:
      - use: musa/lists/links

  - id: network
    name: Network and RDMA
    warn_only: run.inventory_size == 1
    checks:
      - use: net/lists/node
      - {use: net/lists/cheap, severity: warn, on_unknown: warn}

  - id: collective
    name: Single-node collectives
    checks:
      - {use: collective/lists/node, with: {library: MCCL}, needs: [idle]}

  - id: consistency
    name: Like nodes agree
    scope: fleet
    checks:
      - {use: fleet/lists/consistency, needs: [query, runtime, interface]}
      - use: collective/lists/outliers

  - id: pairs
    name: Two-node all-reduce
    scope: pairs
    checks:
      - use: net/lists/reach
      - {use: collective/lists/pair, with: {library: MCCL}, needs: [idle]}
      - {use: collective/pair-outlier, of: pair-allreduce}
