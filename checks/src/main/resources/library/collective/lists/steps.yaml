description: Heavier collectives inside one node. A size is tried only once the one before has passed.
checks:
  - &step
    id: alltoall-steps
    name: All-to-all inside the node holds with heavier sizes
    use: collective/perf
    needs: [alltoall]
    loop: heavy_steps
    in_steps: true
    allow_empty: true
    with: {program: alltoall_perf, others: [], min_bytes: "{{ item }}", max_bytes: "{{ item }}", iterations: "{{ heavy_iterations }}"}
  - <<: *step
    id: allreduce-steps
    name: All-reduce inside the node holds with heavier sizes
    needs: [allreduce]
    with: {program: all_reduce_perf, others: [], min_bytes: "{{ item }}", max_bytes: "{{ item }}", iterations: "{{ heavy_iterations }}"}
  - {use: collective/peak, needs: [allreduce]}
