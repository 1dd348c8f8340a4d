description: The driver, the cards' health and their occupancy.
checks:
  - use: hygon/query
  - {use: hygon/model, when: &listed "size(host.facts.?gpu.?gpus.orValue([])) > 0", with: {ask: true}}
  - {use: rocm/sensors, id: hygon-sensors, when: *listed}
  - {use: hygon/ecc, when: *listed}
  - {use: rocm/devices, id: hygon-devices, with: {denied: fail}}
  - use: hygon/runtime
  - {use: hygon/idle, needs: [hygon-query]}
