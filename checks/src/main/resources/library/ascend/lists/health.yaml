description: The chips' health, without load.
checks:
  - use: ascend/query
  - {use: ascend/health, needs: [ascend-query]}
  - {use: ascend/ports, needs: [ascend-query]}
  - {use: pci/links, id: ascend-pcie, with: {card_label: NPU}, needs: [ascend-query]}
  - {use: ascend/devices, needs: [ascend-query]}
  - use: ascend/kernel-log
