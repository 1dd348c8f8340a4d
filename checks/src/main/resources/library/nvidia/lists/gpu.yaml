description: The driver, the cards' health and their occupancy.
checks:
  - use: nvidia/query
  - use: nvidia/cards
  - use: nvidia/model
  - use: nvidia/clocks
  - use: nvidia/memory
  - use: nvidia/state
  - use: nvidia/devices
  - use: nvidia/runtime
  - {use: nvidia/idle, needs: [nvidia-query]}
