# The settings that collect.yaml lists, and what is recommended for them. docs/collect.md explains both.
vars:
  # The recommended baseline. These two keys are also the whole of a saved one.
  format: 1
  settings:
    kernel.numa_balancing: ["0", absent]
    cpu.governor: [performance, absent]
    limits.locked_kib: {min: 16777216}
    limits.open_files: {min: 16384}
    clock.source: [tsc, arch_sys_counter, kvm-clock, hyperv_clocksource_tsc_page, xen, absent]
    clock.synchronised: ["yes", absent]
    mounts.shm_mib: {min: 1024}
    pci.acs: ["off", absent]
    rdma.mtu: [{min: 2044}, absent]

  # exact: like nodes agree. approximate: they agree within one percent. own: each node has its own, so it is never saved.
  known_settings:
    gpu.vendor: exact
    gpu.on_bus: exact
    gpu.count: exact
    gpu.model: exact
    gpu.bios: exact
    gpu.driver: exact
    gpu.runtime: exact
    rdma.devices: exact
    rdma.active_ports: exact
    rdma.board: exact
    rdma.firmware: exact
    rdma.driver: exact
    rdma.link_layer: exact
    rdma.rate: exact
    rdma.mtu: exact
    rdma.pfc: exact
    rdma.trust: exact
    rdma.traffic_class: exact
    net.mtu: exact
    system.hostname: own
    system.os: exact
    system.product: exact
    system.bios: exact
    kernel.release: exact
    kernel.cmdline: exact
    kernel.gpu_module: exact
    kernel.peer_memory: exact
    kernel.numa_balancing: exact
    cpu.model: exact
    cpu.online: exact
    cpu.governor: exact
    numa.nodes: exact
    memory.total_mib: approximate
    memory.swap_mib: approximate
    memory.hugepages: exact
    memory.hugepage_kib: exact
    memory.transparent_hugepages: exact
    iommu.enabled: exact
    iommu.mode: exact
    pci.acs: exact
    limits.locked_kib: approximate
    limits.open_files: exact
    limits.stack_kib: exact
    clock.source: exact
    clock.synchronised: exact
    mounts.root: exact
    mounts.shm_mib: approximate
    mounts.shared: exact
