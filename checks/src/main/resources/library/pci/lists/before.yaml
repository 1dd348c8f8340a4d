description: The PCIe error counters before a load. It follows pci/lists/node.
checks:
  - {use: pci/counters, needs: [pci-tree]}
