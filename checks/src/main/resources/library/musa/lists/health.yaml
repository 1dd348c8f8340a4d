description: The cards' health, without load.
checks:
  - use: musa/cards
  - {use: musa/temperature, needs: [musa-query]}
  - {use: musa/power, needs: [musa-query]}
  - {use: musa/ecc, needs: [musa-query]}
  - {use: musa/link-health, needs: [musa-query]}
  - {use: pci/links, id: musa-pcie, with: {card_label: GPU}, needs: [musa-query]}
  - {use: musa/devices, needs: [musa-query]}
  - use: musa/kernel-log
