description: In a fleet stage, the Ascend nodes whose collectives are much slower than like nodes'.
checks:
  - {id: ascend-alltoall-outlier, name: All-to-all is about as fast as on like nodes, use: fleet/outlier, of: ascend-alltoall}
  - {id: ascend-allreduce-outlier, name: All-reduce is about as fast as on like nodes, use: fleet/outlier, of: ascend-allreduce}
