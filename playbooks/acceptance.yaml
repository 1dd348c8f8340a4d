# For new or repaired nodes of any vendor. docs/acceptance.md explains it.
name: Acceptance
import: parts/site
vars:
  tool_paths:
    [/usr/local/musa/bin, /usr/local/musa/mccl_test, /usr/local/openmpi/bin,
     /usr/local/cuda/bin, /opt/nccl-tests/build, /usr/local/mpi/bin,
     /opt/rocm/bin, /opt/hyhal/bin, /opt/dtk/bin, /opt/rccl-tests/build, /opt/ompi/bin, /opt/mpi/bin,
     /usr/local/Ascend/driver/tools, /usr/local/Ascend/toolbox/latest/Ascend-DMI/bin, /usr/local/sbin,
     /usr/local/Ascend/cann/tools/hccl_test/bin, /usr/local/Ascend/ascend-toolkit/latest/tools/hccl_test/bin]
  library_paths:
    [/usr/local/musa/lib, /usr/local/openmpi/lib, /opt/rocm/lib, /opt/hyhal/lib, /opt/dtk/lib, /opt/ompi/lib, /opt/mpi/lib,
     /usr/local/cuda/lib64, /usr/local/mpi/lib,
     /usr/local/Ascend/driver/lib64/common, /usr/local/Ascend/driver/lib64/driver, /usr/local/Ascend/cann/lib64,
     /usr/local/Ascend/ascend-toolkit/latest/lib64, /usr/local/Ascend/toolbox/latest/Ascend-DMI/lib64]
  heavy_steps: [512M, 1024M]
  heavy_iterations: 5

before_load:
  - {use: musa/idle, retries: 2, when: "host.facts.accelerator.vendor == 'musa'"}
  - {use: amd/idle, retries: 2, when: "host.facts.accelerator.vendor == 'amd'"}
  - {use: hygon/idle, retries: 2, when: "host.facts.accelerator.vendor == 'hygon'"}
  - {use: ascend/idle, retries: 2, when: "host.facts.accelerator.vendor == 'ascend'"}
  - {use: nvidia/idle, retries: 2, when: "host.facts.accelerator.vendor == 'nvidia'"}

stages:
  - id: gpu
    name: GPU query and occupancy
    checks:
      - use: accelerator/find
      - {use: musa/lists/gpu, when: "accelerator.vendor == 'musa'", needs: [accelerator]}
      - {use: amd/lists/gpu, when: "accelerator.vendor == 'amd'", needs: [accelerator]}
      - {use: hygon/lists/gpu, when: "accelerator.vendor == 'hygon'", needs: [accelerator]}
      - {use: musa/lists/cheap, when: "accelerator.vendor == 'musa'", needs: [accelerator]}
      - {use: ascend/lists/gpu, when: "accelerator.vendor == 'ascend'", needs: [accelerator]}
      - {use: nvidia/lists/gpu, when: "accelerator.vendor == 'nvidia'", needs: [accelerator]}
      - use: accelerator/count

  - id: copy
    name: Copy paths
    checks:
      - {use: musa/lists/copy, when: "accelerator.vendor == 'musa'", needs: [accelerator]}
      - {use: amd/lists/copy, when: "accelerator.vendor == 'amd'", needs: [accelerator]}
      - {use: hygon/lists/copy, when: "accelerator.vendor == 'hygon'", needs: [accelerator]}
      - {use: ascend/lists/copy, when: "accelerator.vendor == 'ascend'", needs: [accelerator]}
      - {use: nvidia/lists/copy, when: "accelerator.vendor == 'nvidia'", needs: [accelerator]}

  - id: links
    name: Interconnect and PCIe
    checks:
      - {use: musa/lists/links, when: "accelerator.vendor == 'musa'", needs: [accelerator]}
      - {use: amd/lists/links, when: "accelerator.vendor == 'amd'", needs: [accelerator]}
      - {use: hygon/lists/links, when: "accelerator.vendor == 'hygon'", needs: [accelerator]}
      - {use: ascend/lists/links, when: "accelerator.vendor == 'ascend'", needs: [accelerator]}
      - {use: nvidia/lists/links, when: "accelerator.vendor == 'nvidia'", needs: [accelerator]}
      - {use: pci/lists/node, needs: [accelerator]}

  - id: network
    name: Network and RDMA
    checks:
      - use: net/interface
      - use: net/bond
      # Ascend's chips have RoCE ports of their own, which the host does not see.
      - {use: net/rdma, when: "accelerator.vendor != 'ascend'", needs: [accelerator]}
      - use: net/gid
      - {use: ascend/lists/network, when: "accelerator.vendor == 'ascend'", needs: [accelerator]}
      - use: net/lists/cheap
      - {use: net/lists/loopback, needs: [accelerator]}

  - id: host
    name: Storage, memory and limits
    checks:
      - use: host/lists/cheap
      - use: host/lists/thorough

  - id: before
    name: Counters before the load
    checks:
      - {use: amd/lists/before, when: "accelerator.vendor == 'amd'", needs: [accelerator]}
      - {use: hygon/lists/before, when: "accelerator.vendor == 'hygon'", needs: [accelerator]}
      - {use: musa/lists/before, when: "accelerator.vendor == 'musa'", needs: [accelerator]}
      - {use: ascend/lists/before, when: "accelerator.vendor == 'ascend'", needs: [accelerator]}
      - {use: nvidia/lists/before, when: "accelerator.vendor == 'nvidia'", needs: [accelerator]}
      - use: net/lists/before
      - use: pci/lists/before
      - use: host/lists/before

  - id: collective
    name: Single-node collectives
    checks:
      - use: pci/sampler
      - use: collective/lists/node
        when: accelerator.vendor != 'ascend'
        needs: [accelerator]
        with: &library
          library: "{{ {'musa': 'MCCL', 'nvidia': 'NCCL', 'ascend': 'HCCL'}[?accelerator.vendor].orValue('RCCL') }}"
      - {use: collective/lists/steps, with: *library}
      - {use: hccl/lists/node, when: "accelerator.vendor == 'ascend'", needs: [accelerator]}
      - use: hccl/steps
      - {use: ascend/lists/diagnostics, when: "accelerator.vendor == 'ascend'", needs: [accelerator]}
      - {use: nvidia/lists/diagnostics, when: "accelerator.vendor == 'nvidia'", needs: [accelerator]}
      - use: pci/under-load

  - id: consistency
    name: Like nodes agree
    scope: fleet
    checks:
      - {use: fleet/lists/consistency, needs: [accelerator, interface]}
      - use: collective/lists/outliers
      - use: hccl/lists/outliers

  - id: pairs
    name: Between two nodes
    scope: pairs
    checks:
      - use: net/lists/reach
      - use: net/lists/pair
      - {use: collective/lists/pair, with: *library, needs: [accelerator]}
      - {use: collective/pair-steps, with: *library}
      - use: hccl/pair
      - use: hccl/pair-steps
      - {use: collective/pair-outlier, of: [pair-allreduce, ascend-pair-allreduce]}

  - id: after
    name: Counters and the kernel log after the load
    always: true
    checks:
      - {use: amd/lists/after, when: "accelerator.vendor == 'amd'", needs: [accelerator]}
      - {use: hygon/lists/after, when: "accelerator.vendor == 'hygon'", needs: [accelerator]}
      - {use: musa/lists/after, when: "accelerator.vendor == 'musa'", needs: [accelerator]}
      - {use: ascend/lists/after, when: "accelerator.vendor == 'ascend'", needs: [accelerator]}
      - {use: nvidia/lists/after, when: "accelerator.vendor == 'nvidia'", needs: [accelerator]}
      - use: net/lists/after
      - use: pci/lists/after
      - use: host/lists/after
