description: The driver, the chips and their occupancy.
checks:
  - use: ascend/query
  - {use: ascend/model, needs: [ascend-query]}
  - {use: ascend/health, needs: [ascend-query]}
  - {use: ascend/ecc, needs: [ascend-query]}
  - {use: ascend/devices, needs: [ascend-query]}
  - use: ascend/idle
  - use: ascend/runtime
