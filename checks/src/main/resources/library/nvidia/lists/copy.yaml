description: The copy engines.
checks:
  - {use: nvidia/copy, needs: [nvidia-idle]}
