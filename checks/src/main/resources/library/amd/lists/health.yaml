description: What can be told beside a running job.
checks:
  - use: amd/query
  - {use: amd/model, when: &listed "size(host.facts.?gpu.?gpus.orValue([])) > 0", with: {ask: false}}
  - {use: rocm/sensors, id: amd-sensors, when: *listed}
  - {use: rocm/ecc, id: amd-ecc, when: *listed}
  - {use: rocm/links, id: amd-xgmi, needs: [amd-query]}
  - {use: pci/links, id: amd-pcie, needs: [amd-query]}
  - use: amd/kernel-log
  - {use: rocm/devices, id: amd-devices, with: {denied: warn}}
  - use: amd/runtime
