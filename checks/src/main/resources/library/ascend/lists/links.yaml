description: The links between the chips, and to the host.
checks:
  - {use: ascend/hccs, needs: [ascend-model]}
  - {use: pci/links, id: ascend-pcie, with: {card_label: NPU}, needs: [ascend-query]}
