description: What can be told beside a running job.
checks:
  - use: hygon/query
  - {use: hygon/model, when: &listed "size(host.facts.?gpu.?gpus.orValue([])) > 0", with: {ask: false}}
  - {use: rocm/sensors, id: hygon-sensors, when: *listed}
  - {use: hygon/ecc, when: *listed}
  - {use: rocm/links, id: hygon-links, needs: [hygon-query]}
  - {use: pci/links, id: hygon-pcie, with: {card_label: DCU}, needs: [hygon-query]}
  - use: hygon/kernel-log
  - {use: rocm/devices, id: hygon-devices, with: {denied: warn}}
  - use: hygon/runtime
