description: The driver, the cards' health and their occupancy.
checks:
  - use: amd/query
  - {use: amd/model, when: &listed "size(host.facts.?gpu.?gpus.orValue([])) > 0", with: {ask: true}}
  - {use: rocm/sensors, id: amd-sensors, when: *listed}
  - {use: rocm/ecc, id: amd-ecc, when: *listed}
  - {use: rocm/devices, id: amd-devices, with: {denied: fail}}
  - use: amd/runtime
  - {use: amd/idle, needs: [amd-query]}
