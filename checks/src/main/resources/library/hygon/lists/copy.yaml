description: The copy paths.
checks:
  - {use: rocm/copy, id: hygon-copy, needs: [hygon-query, hygon-idle]}
