description: What can be told without load, beside a running job.
checks:
  - use: nvidia/query
    show:
      driver: out.driver
      cuda: out.cuda
      cards: >-
        out.gpus.map(g, {'gpu': g.index, ?'address': g.?address, ?'model': g.?model, ?'temp_c': g.temperature.?gpu,
          ?'power_w': g.power.?draw, ?'sm_mhz': g.clocks.?sm, ?'used_mib': g.?used_mib, ?'ecc_errors': g.memory.?uncorrected,
          ?'pcie_gen': g.pcie.?gen, ?'pcie_width': g.pcie.?width})
  - use: nvidia/cards
  - use: nvidia/model
  - use: nvidia/clocks
  - use: nvidia/memory
  - use: nvidia/state
  - use: nvidia/devices
  - use: nvidia/fabric
  - use: nvidia/nvlink
  # nvidia-state has judged the driver's view of the links.
  - {use: pci/links, id: nvidia-pcie, needs: [nvidia-query], on_unknown: warn}
  - use: nvidia/log
