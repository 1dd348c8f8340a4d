# The take-off checklist for Ascend nodes. docs/ascend.md explains it.
name: Ascend preflight
import: parts/site
vars:
  vendors: [ascend]
  tool_paths:
    - /usr/local/Ascend/driver/tools
    - /usr/local/Ascend/cann/tools/hccl_test/bin
    - /usr/local/Ascend/ascend-toolkit/latest/tools/hccl_test/bin
    - /usr/local/Ascend/toolbox/latest/Ascend-DMI/bin
    - /usr/local/mpich/bin
    - /usr/local/openmpi/bin
    - /usr/local/sbin
  library_paths:
    - /usr/local/Ascend/driver/lib64/common
    - /usr/local/Ascend/driver/lib64/driver
    - /usr/local/Ascend/cann/lib64
    - /usr/local/Ascend/ascend-toolkit/latest/lib64
    - /usr/local/Ascend/toolbox/latest/Ascend-DMI/lib64
    - /usr/local/mpich/lib
    - /usr/local/openmpi/lib

before_load:
  # The memory of the load before may take a moment to be freed.
  - {use: ascend/idle, retries: 2}

stages:
  - id: gpu
    name: NPU query and occupancy
    checks:
      - use: accelerator/find
      - use: ascend/lists/gpu
      - {use: ascend/kernel-log, on_unknown: warn}
      - {use: host/lists/cheap, severity: warn, on_unknown: warn}

  - id: copy
    name: Copy paths
    checks:
      - use: ascend/lists/copy

  - id: links
    name: Interconnect and PCIe
    checks:
      - use: ascend/lists/links

  - id: network
    name: Network and RoCE
    warn_only: run.inventory_size == 1
    checks:
      - use: net/interface
      - use: net/bond
      - use: ascend/lists/network

  - id: collective
    name: Single-node collectives
    checks:
      - use: hccl/lists/node

  - id: consistency
    name: Like nodes agree
    scope: fleet
    checks:
      - {use: fleet/lists/consistency, needs: [ascend-query, ascend-runtime, interface]}
      - use: hccl/lists/outliers

  - id: pairs
    name: Two-node all-reduce
    scope: pairs
    checks:
      - use: net/lists/reach
      - {use: collective/lists/pair, with: {library: HCCL}, needs: [ascend-idle]}
      - use: hccl/pair
      - {use: collective/pair-outlier, of: ascend-pair-allreduce}
