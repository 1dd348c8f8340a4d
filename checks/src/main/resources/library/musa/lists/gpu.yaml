description: The vendor's checklist for the driver, the cards and their occupancy.
checks:
  - use: musa/query
  - use: musa/list
  - use: musa/idle
  - use: musa/info
  - use: musa/runtime
