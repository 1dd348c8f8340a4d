description: The links between the cards, and to the host.
checks:
  - {use: rocm/links, id: amd-xgmi, needs: [amd-query, amd-model]}
  - {use: pci/links, id: amd-pcie, needs: [amd-query]}
