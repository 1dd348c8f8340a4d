description: The job's variables against the catalogues and this node.
checks:
  - use: environment/catalogues/nccl
  - use: environment/catalogues/mccl
  - use: environment/catalogues/musa
  - use: environment/catalogues/hccl
  - use: environment/catalogues/hyperacc
  - use: environment/entry-script
  - use: environment/hyperacc
