# Two healthy simulated nodes of eight Ascend 910B chips, for preflight-ascend.yaml.
all:
  hosts:
    npu-01: {simulate: ascend}
    npu-02: {simulate: ascend}
