description: A full-size ping, and ib_write_bw on each NIC to the partner. It follows net/lists/loopback and net/lists/reach.
checks:
  - {use: net/ping-mtu, side: both, needs: [ping-training]}
  - id: rdma-rails
    name: Each NIC has a counterpart on the partner
    side: both
    needs: [interface, rdma-endpoints]
    let:
      ours: host.facts.rdma_endpoints.map(name, name).sort()
      theirs: peer.facts.rdma_endpoints.map(name, name).sort()
      common: ours.filter(name, name in theirs)
      length: math.least(size(ours), size(theirs))
      # By name where the nodes agree on names, and otherwise in order. Both sides come to the same slots.
      rails: >-
        to_map(lists.range(length).map(i, size(common) == length
          ? [common[i], {'slot': i, 'to': common[i]}] : [ours[i], {'slot': i, 'to': theirs[i]}]))
    register:
      rdma_rails: rails
    expect:
      - each: ours
        as: name
        that: name in rails
        severity: warn
        device: "{{ name }}"
        say: "{{ name }} has no counterpart on {{ peer.name }}, so its cable was not tested"
        expected: "{{ ours }}"
        observed: "{{ theirs }}"
    advice: Look for a port that is down or slow on the partner, or name the training devices in rdma_devices.
  - id: rdma-server
    name: ib_write_bw waits for the partner on each NIC
    side: both
    needs: [rdma-rails]
    params:
      perftest_port: {type: integer, default: 18515, min: 1}
    loop: rdma_rails.map(name, name)
    run: |
      cpus={{ rdma_endpoints[item].cpus }}
      set -- ib_write_bw {{ rdma_endpoints[item].args }} -p {{ perftest_port + rdma_rails[item].slot }}
      if taskset -c "$cpus" true 2>/dev/null; then set -- taskset -c "$cpus" "$@"; fi
      echo starting
      exec "$@"
    background:
      ready: stdout.contains('starting')
      timeout: 30s
    # The client reports a test that failed.
    ok_codes: [1]
    advice: Check that perftest_port and the ports after it are free.
  - id: rdma-bandwidth
    name: Each NIC has its bandwidth to the partner
    use: net/write-bw
    side: both
    needs: [rdma-server]
    loop: rdma_rails.map(name, name)
    let:
      rate: math.least(nic.rate, peer.facts.rdma_endpoints[rdma_rails[item].to].rate)
      path: "'to ' + peer.name"
      server: peer.facts.iface.address
      slot: rdma_rails[item].slot
    metrics:
      pair_gbps: {value: out.average, unit: Gb/s}
    advice: >-
      Check that rail's cables, switch ports, addresses and routes on both nodes, then PFC and ECN. No firewall may block
      perftest_port and the ports after it.
