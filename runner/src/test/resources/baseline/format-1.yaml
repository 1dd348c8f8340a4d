# Synthetic: saved from a simulated node, cut down, and edited by hand. Never change this file.
format: 1
settings:
  gpu.vendor: "musa"
  gpu.count: 8
  gpu.model: ["MTT S4000", "MTT S5000"]
  rdma.link_layer: [InfiniBand, Ethernet]
  system.os: "Simulated Linux 1.10"
  system.bios: 2.10
  kernel.release: {min: 5.4, max: 5.15}
  kernel.cmdline: "ro iommu=pt"
  kernel.numa_balancing: "0"
  cpu.governor:
    - performance
    - absent
  memory.total_mib: {min: 2043229, max: 2084505}
  pci.acs: [off, absent]
  limits.locked_kib: [{min: 16777216}, absent]
  clock.synchronised: yes
  mounts.shared: "/shared nfs4 rw"
