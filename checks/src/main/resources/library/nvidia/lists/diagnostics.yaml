description: DCGM's diagnostics, where it is installed.
checks:
  - {use: nvidia/dcgm, needs: [nvidia-idle]}
  - use: nvidia/slow-card
