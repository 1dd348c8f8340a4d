# Two healthy simulated AMD nodes, for preflight-amd.yaml.
all:
  hosts:
    gpu-01: {simulate: amd}
    gpu-02: {simulate: amd}
