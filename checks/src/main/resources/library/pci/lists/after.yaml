description: The growth of the PCIe error counters since pci/lists/before.
checks:
  - {use: pci/errors, needs: [pci-errors-before]}
