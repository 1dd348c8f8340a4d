# Two healthy simulated Hygon nodes, for preflight-hygon.yaml.
all:
  hosts:
    gpu-01: {simulate: hygon}
    gpu-02: {simulate: hygon}
