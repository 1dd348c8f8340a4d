description: In a fleet stage, the nodes whose collectives are much slower than like nodes'.
checks:
  - {id: alltoall-outlier, name: All-to-all is about as fast as on like nodes, use: fleet/outlier, of: alltoall}
  - {id: allreduce-outlier, name: All-reduce is about as fast as on like nodes, use: fleet/outlier, of: allreduce}
