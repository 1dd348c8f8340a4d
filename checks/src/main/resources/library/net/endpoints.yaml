id: rdma-endpoints
name: ib_write_bw is installed, and each NIC has an address for it
params:
  gid_index: {type: integer, default: 3, min: 0}
  perftest_seconds: {type: integer, default: 5, min: 4, description: The length of each ib_write_bw test.}
when: has(host.facts.rdma_nics)
run: |
  command -v ib_write_bw >/dev/null || { echo 'ib_write_bw: not found' >&2; exit 127; }
  cd {{ sysroot + '/sys/class/infiniband' }} 2>/dev/null && for port in {{ rdma_nics.map(n, n.device + '/ports/' + string(n.port)) }}; do
    grep -sv '^[0:]*$' "$port"/gids/* /dev/null
    grep -s . "$port"/gid_attrs/types/* "${port%%/*}"/device/local_cpulist /dev/null
  done
  echo end
timeout: 30s
parse: sysfs/infiniband
let:
  # The job's own index where it suits the port; else its first IPv4 GID, or any, for RoCE v2.
  nics: >-
    rdma_nics.map(n, merge(n, {'v2': out.gids.filter(g, g.device == n.device && g.port == n.port && g.?version.orValue('') == 'v2')}))
      .map(n, merge(n, {'gid': ((n.v2.filter(g, has(g.ipv4) && g.index == gid_index) + n.v2.filter(g, has(g.ipv4))
                                 + n.v2.filter(g, !g.gid.startsWith('fe80')) + n.v2).map(g, g.index) + [gid_index])[0]}))
register:
  # Several queue pairs, since one uses only one member of a bond.
  rdma_endpoints: >-
    to_map(nics.map(n, [n.name,
      {'name': n.name, 'rate': n.rate,
       'cpus': (find_all(stdout, '^' + n.device + '/device/local_cpulist:(.*)') + [''])[0],
       'args': ['-d', n.device, '-i', n.port] + (n.?link_layer.orValue('') == 'InfiniBand' ? [] : ['-x', n.gid])
         + ['-s', 1048576, '-q', 8, '-D', perftest_seconds, '-F', '--report_gbits']}]))
advice: Install perftest, in the same version on every node.
