description: The links between the cards, to the NICs and to the host.
checks:
  - use: nvidia/fabric
  - use: nvidia/nvlink
  - use: nvidia/topology
  - use: nvidia/gpudirect
  - {use: pci/links, id: nvidia-pcie, needs: [nvidia-query]}
