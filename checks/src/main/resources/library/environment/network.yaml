id: job-network
name: The interfaces, HCAs and GIDs that the job names exist
needs: [job-environment]
params:
  iface: {type: string, default: bond0}
run: |
  cd {{ sysroot + '/' }} || exit
  grep -s '^ *[^ |]*:' proc/net/dev | cut -d : -f 1 | while read -r name; do echo "interface $name"; done
  grep -sE '^[^[:space:]]+[[:space:]]+0{8}[[:space:]]' proc/net/route | while read -r name _; do echo "route $name"; done
  grep -s . sys/class/net/*/mtu sys/class/net/*/operstate sys/class/infiniband/*/ports/*/state sys/class/infiniband/*/ports/*/link_layer /dev/null
  for index in {{ gids.map(n, env[n]).distinct() }}; do grep -s . sys/class/infiniband/*/ports/*/gids/"$index" /dev/null; done
  true
timeout: 30s
let:
  env: host.facts.job_env
  rdma_off: "['NCCL_', 'MCCL_'].filter(p, env[?p + 'IB_DISABLE'].orValue('') == '1')"
  gids: >-
    ['NCCL_', 'MCCL_'].filter(p, !(p in rdma_off) && env[?p + 'IB_GID_INDEX'].orValue('').matches(r'^\d{1,3}$')).map(p, p + 'IB_GID_INDEX')
  files: to_map(find_all(stdout, '^(sys/.*)').map(line, line.split(':', 2)))
  # sysfs shows the network namespace in which it was mounted, which may be another.
  listed: find_all(stdout, '^interface (.*)')
  interfaces: "size(listed) > 0 ? listed : files.filter(f, f.endsWith('/mtu')).map(f, f.split('/')[3])"
  ports: >-
    files.filter(f, f.endsWith('/state')).map(f, {'name': f.split('/')[3] + ':' + f.split('/')[5], 'device': f.split('/')[3],
      'folder': f.substring(0, size(f) - 5), 'up': files[f].endsWith(' ACTIVE')})
  # A list of prefixes; = in front makes them whole names, and ^ those to leave out.
  named: >-
    env.filter(n, n.endsWith('_SOCKET_IFNAME') || n.endsWith('CCL_IB_HCA') && !(n.substring(0, 5) in rdma_off)).sort().map(n,
      {'name': n, 'value': env[n], 'except': env[n].startsWith('^'), 'exact': n.startsWith('GLOO') || env[n].matches(r'^\^?='),
       'entries': find_all(env[n], r'[\^=]*([^,\s]+)')})
  sockets: >-
    named.filter(v, v.name.endsWith('IFNAME')).map(v, merge(v,
      {'chosen': interfaces.filter(i, v.entries.exists(e, v.exact ? i == e : i.startsWith(e)) != v.except),
       'missing': v.entries.filter(e, !v.except && !interfaces.exists(i, v.exact ? i == e : i.startsWith(e)))}))
  hcas: >-
    named.filter(v, v.name.endsWith('HCA')).map(v, merge(v, {'matches': v.entries.map(e, e.split(':')).map(e, ports.filter(p,
        (v.exact ? p.device == e[0] : p.device.startsWith(e[0])) && (size(e) == 1 || p.name.endsWith(':' + e[1]))))}))
      .map(v, merge(v, {'chosen': ports.filter(p, p.up && (p in v.matches.flatten()) != v.except),
                        'missing': lists.range(size(v.entries)).filter(i, !v.except && !v.matches[i].exists(p, p.up)).map(i, v.entries[i])}))
  used: >-
    gids.map(n, {'name': n, 'ports': (hcas.filter(v, v.name.startsWith(n.substring(0, 5))).map(v, v.chosen) + [ports.filter(p, p.up)])[0]})
      .map(v, merge(v, {'empty': v.ports.filter(p, files[?p.folder + 'link_layer'].orValue('') != 'InfiniBand'
        && !files[?p.folder + 'gids/' + env[v.name]].orValue('').replace('fe80:', '').matches('[1-9a-f]')).map(p, p.name)}))
  training: >-
    (sockets.filter(v, !v.except).map(v, v.chosen).flatten() + [iface] + find_all(stdout, '^route (.*)'))
      .filter(i, i in interfaces && 'sys/class/net/' + i + '/mtu' in files)
register:
  iface: >-
    size(training) == 0 ? {} :
    {'name': training[0], 'interfaces': [{'name': training[0], 'mtu': int(files['sys/class/net/' + training[0] + '/mtu'])}]}
expect:
  - each: sockets
    as: v
    allow_empty: true
    that: size(v.chosen) > 0 && (!v.exact || size(v.missing) == 0)
    say: "{{ v.name }}={{ v.value }} names {{ size(v.chosen) > 0 ? 'the missing interface ' + v.missing.join(', ') : 'no interface' }}; this node has {{ interfaces }}"
  - each: sockets.filter(v, size(v.chosen) > 0)
    as: v
    allow_empty: true
    that: v.chosen.exists(i, !files[?'sys/class/net/' + i + '/operstate'].orValue('').endsWith('down'))
    say: "{{ v.name }}={{ v.value }} names only interfaces that are down: {{ v.chosen }}"
  # Prefixes are often listed as fallbacks for one another.
  - each: sockets
    as: v
    allow_empty: true
    that: size(v.chosen) == 0 || v.exact || size(v.missing) == 0
    severity: warn
    say: "{{ v.name }}={{ v.value }}: no interface begins with {{ v.missing }}"
  - each: hcas
    as: v
    allow_empty: true
    that: size(v.missing) == 0 && (size(v.chosen) > 0 || v.except && size(ports) == 0)
    say: >-
      {{ v.name }}={{ v.value }} names {{ size(v.missing) > 0 ? v.missing.join(', ') + ', which is missing or down' : 'no port that is up' }};
      the active ports are {{ ports.exists(p, p.up) ? ports.filter(p, p.up).map(p, p.name) : 'none' }}
  - each: used
    as: v
    allow_empty: true
    that: size(v.ports) > 0 && size(v.empty) == 0
    say: "{{ v.name }}={{ env[v.name] }}, but {{ size(v.ports) == 0 ? 'there is no active RDMA port' : 'that GID is empty on ' + v.empty.join(', ') }}"
advice: >-
  Compare the variable with ip link, ibstat and show_gids on this node. A container needs the host's network, or its
  RDMA devices passed in.
