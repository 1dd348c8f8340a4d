description: The links between the cards, and to the host.
checks:
  - {use: rocm/links, id: hygon-links, needs: [hygon-query, hygon-model]}
  - {use: pci/links, id: hygon-pcie, with: {card_label: DCU}, needs: [hygon-query]}
