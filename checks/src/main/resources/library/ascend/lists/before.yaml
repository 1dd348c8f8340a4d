description: The kernel log and the error counters before the load.
checks:
  - use: ascend/kernel-log
  - id: ascend-counters-before
    name: The ECC and HCCS counters are read
    use: ascend/details
    needs: [ascend-query]
    with: {npu_topics: [ecc, hccs]}
    register: {ascend_counters: out.gpus}
    expect:
      - each: out.gpus
        as: npu
        that: has(npu.ecc_uncorrectable) && has(npu.ecc_correctable)
        severity: unknown
        say: the ECC counters of NPU {{ npu.index }} cannot be read
        expected: error counts
        observed: "{{ npu.said }}"
    advice: Check that ECC is on, with npu-smi info -t ecc-enable.
  - id: ascend-flaps-before
    name: The RoCE ports' link changes are read
    use: ascend/hccn
    needs: [ascend-query]
    with: {hccn_topics: [link_stat]}
    register: {ascend_flaps: out.ports}
    expect:
      - each: out.ports
        as: npu
        that: has(npu.link_up_count)
        severity: unknown
        say: the link history of NPU {{ npu.index }} cannot be read
        expected: link up count
        observed: "{{ npu.said }}"
    advice: hccn_tool needs root, as with -b.
