description: The NICs' PCIe links, and the paths between cards and NICs.
checks:
  - use: pci/tree
  - {use: pci/nics, needs: [pci-tree]}
  - {use: pci/acs, needs: [pci-tree]}
  - {use: pci/iommu, needs: [pci-tree]}
  - {use: pci/numa, needs: [pci-tree]}
