description: The copy paths.
checks:
  - {use: rocm/copy, id: amd-copy, needs: [amd-query, amd-idle]}
