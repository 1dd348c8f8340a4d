description: The links between the cards, and to the host.
checks:
  - use: musa/mtlink
  - use: musa/pcie
