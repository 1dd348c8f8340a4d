description: The collectives inside one node.
checks:
  - id: alltoall
    name: All-to-all inside the node is correct and has bandwidth
    use: collective/perf
    with: {program: alltoall_perf, others: []}
  - id: allreduce
    name: All-reduce inside the node is correct and has bandwidth
    use: collective/perf
    with: {program: all_reduce_perf, others: []}
