description: What the load added to the kernel log and the error counters.
checks:
  - id: musa-kernel-log-after
    name: The load logged no fault of a card
    use: musa/kernel-log
    with: {since: "{{ host.facts.?musa_log_time.orValue(0) }}"}
  - id: musa-link-errors-after
    name: The MTLink counters did not grow
    use: musa/link-errors
    needs: [musa-link-errors-before]
    params:
      musa_max_replays: {type: integer, default: 100, description: The replays that a card's links may gain.}
    let:
      gains: >-
        totals.map(now, host.facts.musa_link_errors.filter(was, was.index == now.index)
          .map(was, {'index': now.index, 'replay': now.replay - was.replay, 'broken': now.broken - was.broken})).flatten()
    expect:
      - each: gains
        as: gpu
        that: gpu.broken <= 0
        say: the links of GPU {{ gpu.index }} gained {{ gpu.broken }} recovery or framing errors under load
      - each: gains
        as: gpu
        that: gpu.replay <= musa_max_replays
        say: the links of GPU {{ gpu.index }} gained {{ gpu.replay }} replays under load
  - id: musa-counters-after
    name: Every card still answers, with no new ECC error or slowdown
    needs: [query]
    params:
      musa_max_corrected: {type: integer, default: 100, description: The corrected ECC errors that a card may gain.}
      query_timeout: {type: duration, default: 30s}
    argv: [mthreads-gmi, -q]
    timeout: "{{ query_timeout }}"
    on_timeout: halt
    parse: mthreads-gmi/query
    let:
      kinds: >-
        [{'key': 'ecc_uncorrectable', 'what': 'uncorrectable ECC errors', 'limit': 0},
         {'key': 'ecc_correctable', 'what': 'corrected ECC errors', 'limit': musa_max_corrected},
         {'key': 'thermal_slowdowns', 'what': 'slowdowns for heat', 'limit': 0}]
      counters: >-
        host.facts.gpu.gpus.map(was, kinds.filter(k, k.key in was).map(k,
          merge(k, {'index': was.index, 'was': was[k.key], 'now': out.gpus.filter(g, g.index == was.index)[0]}))).flatten()
    expect:
      - that: size(out.?gpus.orValue([])) == size(host.facts.gpu.gpus)
        say: after the load mthreads-gmi lists {{ size(out.?gpus.orValue([])) }} cards, not {{ size(host.facts.gpu.gpus) }}
        stop: true
      - each: counters
        as: gpu
        allow_empty: true
        that: gpu.now[gpu.key] - gpu.was <= gpu.limit
        say: GPU {{ gpu.index }} gained {{ gpu.now[gpu.key] - gpu.was }} {{ gpu.what }} under load
      - when: "!counters.exists(c, c.key == 'ecc_uncorrectable')"
        note: these cards state no ECC counters, so none were compared
    advice: Read the kernel log and check the cooling. If a counter grows again after a reset, replace the card.
