description: The collectives inside one Ascend node.
checks:
  - id: ascend-alltoall
    name: All-to-all inside the node is correct and has bandwidth
    use: hccl/perf
    needs: [ascend-idle]
    with: {hccl_program: alltoall_test, pair: {}}
  - id: ascend-allreduce
    name: All-reduce inside the node is correct and has bandwidth
    use: hccl/perf
    needs: [ascend-idle]
    with: {hccl_program: all_reduce_test, pair: {}}
  - id: ascend-allreduce-peak
    name: All-reduce with large messages reaches this site's floor
    use: hccl/perf
    needs: [ascend-idle, ascend-model]
    when: has(host.facts.model.busbw)
    with:
      hccl_program: all_reduce_test
      pair: {}
      min_bytes: "{{ host.facts.model.busbw_bytes }}"
      max_bytes: "{{ host.facts.model.busbw_bytes }}"
      iterations: 20
      warmup_iterations: 5
      min_busbw: "{{ host.facts.model.busbw }}"
      warn_busbw: 0
