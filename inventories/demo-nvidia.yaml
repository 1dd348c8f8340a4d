# Two healthy simulated nodes of eight H100 cards. They need no root, GPU or network; docs/simulation.md explains them.
all:
  hosts:
    gpu-01: {simulate: nvidia}
    gpu-02: {simulate: nvidia}
