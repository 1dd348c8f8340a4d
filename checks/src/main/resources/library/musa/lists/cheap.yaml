description: Health beyond the vendor's checklist, at the cost of one command. It follows musa/lists/gpu.
checks:
  - {use: musa/temperature, needs: [query]}
  - {use: musa/ecc, needs: [query]}
  - use: musa/kernel-log
