description: What the load added to the kernel log and the error counters.
checks:
  - id: ascend-kernel-log-after
    name: The load logged no fault of a chip
    use: ascend/kernel-log
    with: {since: "{{ host.facts.?ascend_log_time.orValue(0) }}"}
  - id: ascend-counters-after
    name: The ECC and HCCS counters did not grow
    use: ascend/details
    needs: [ascend-counters-before]
    params:
      ascend_max_corrected: {type: integer, default: 100, description: "Corrected ECC errors, or HCCS retries, that a chip may gain."}
    with: {npu_topics: [ecc, hccs]}
    let:
      kinds: >-
        [{'key': 'ecc_uncorrectable', 'what': 'uncorrectable ECC errors', 'limit': 0},
         {'key': 'ecc_correctable', 'what': 'corrected ECC errors', 'limit': ascend_max_corrected},
         {'key': 'hccs_errors', 'what': 'HCCS errors', 'limit': 0},
         {'key': 'hccs_retries', 'what': 'HCCS retries', 'limit': ascend_max_corrected}]
      counters: >-
        host.facts.ascend_counters.map(was, kinds.filter(k, k.key in was).map(k,
          merge(k, {'index': was.index, 'was': was[k.key], 'now': out.gpus.filter(g, g.index == was.index)[0]}))).flatten()
    expect:
      - each: counters
        as: npu
        that: npu.now[npu.key] - npu.was <= npu.limit
        say: NPU {{ npu.index }} gained {{ npu.now[npu.key] - npu.was }} {{ npu.what }} under load
    advice: Run the load again after a restart. If the counter grows again, reseat or replace the card.
  - id: ascend-flaps-after
    name: No RoCE port lost its link under load
    use: ascend/hccn
    needs: [ascend-flaps-before]
    with: {hccn_topics: [link, link_stat]}
    expect:
      - each: out.ports
        as: npu
        that: npu.link == 'UP' && npu.link_up_count == host.facts.ascend_flaps.filter(p, p.index == npu.index)[0].link_up_count
        say: the RoCE port of NPU {{ npu.index }} lost its link during the run, or is down
    advice: Clean or replace the optic and the cable, and read the switch port's log.
