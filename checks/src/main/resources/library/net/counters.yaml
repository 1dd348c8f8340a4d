id: rdma-errors-before
name: The network's error counters are read
when: has(host.facts.rdma_nics)
run: |
  read -r uptime _ <{{ sysroot + '/proc/uptime' }} && echo "uptime $uptime"
  cd {{ sysroot + '/sys/class' }} && grep -s . {{ counters.map(c, c.file) }} /dev/null
  true
timeout: 30s
let:
  interfaces: (rdma_nics.map(n, n.netdevs).flatten() + host.facts.?iface.?members.orValue([])).distinct()
  # InfiniBand's own counters are narrow, and stop at their top.
  kinds: >-
    [{'counter': 'link_downed', 'folder': 'counters', 'kind': 'flap', 'top': 255},
     {'counter': 'symbol_error', 'folder': 'counters', 'kind': 'signal', 'top': 65535},
     {'counter': 'port_rcv_errors', 'folder': 'counters', 'kind': 'signal', 'top': 65535},
     {'counter': 'packet_seq_err', 'folder': 'hw_counters', 'kind': 'loss'},
     {'counter': 'local_ack_timeout_err', 'folder': 'hw_counters', 'kind': 'loss'}]
  counters: >-
    rdma_nics.map(n, kinds.map(k, merge(k,
      {'name': n.name, 'file': ['infiniband', n.device, 'ports', string(n.port), k.folder, k.counter].join('/')}))).flatten()
    + interfaces.map(i, {'name': i, 'counter': 'carrier_changes', 'kind': 'flap', 'file': 'net/' + i + '/carrier_changes'})
  counts: >-
    to_map(find_all(stdout, r'^\S+:\d+$').map(line,
      [line.substring(0, line.lastIndexOf(':')), number(line.substring(line.lastIndexOf(':') + 1))]))
register:
  rdma_errors: "{'counts': counts, 'at': number((find_all(stdout, r'^uptime (\\S+)') + ['0'])[0])}"
advice: Check that /sys is mounted here.
