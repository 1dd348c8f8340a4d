# Two healthy simulated 8-GPU nodes. They need no root, GPU or network; docs/simulation.md explains them.
all:
  hosts:
    gpu-01: {simulate: healthy}
    gpu-02: {simulate: healthy}
