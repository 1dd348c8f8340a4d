id: identity
name: The node states its versions and settings
params:
  mccl_env: {type: map, default: {}}
  nccl_env: {type: map, default: {}}
  launch_env: {type: map, default: {}}
  per_node_settings:
    type: list
    default: ["*_IB_GID_INDEX", "*_SOCKET_IFNAME", "*_IB_HCA", "*_DEBUG*", "*_HOSTID", "*_IF_IP", "*_DUMP_FILE", "*_TOPO_FILE", "*_OOB_NET_IFNAME"]
    description: Globs for the collective variables that may differ between nodes.
run: |
  cd {{ sysroot + '/' }} || exit
  grep -s . proc/sys/kernel/osrelease sys/class/dmi/id/bios_version sys/class/dmi/id/product_name \
    sys/class/infiniband/*/fw_ver sys/class/infiniband/*/ports/*/state /dev/null
  { cat etc/nccl.conf 2>/dev/null; env; } | grep -E '^[NMRH]CCL_[A-Z0-9_]+=' | grep -vE '^[^=]*_(TOKEN|PASSW|SECRET|KEY=)'
  true
timeout: 30s
let:
  files: to_map(find_all(stdout, r'^((?:proc|sys)/.*)').map(line, line.split(':', 2)))
  firmware: to_map(files.filter(f, f.endsWith('/fw_ver')).map(f, [f.split('/')[3], files[f].trim()]))
  # The environment wins over the file, and the playbook's variables over both.
  launched: to_map(launch_env.filter(n, n.matches('^[NMRH]CCL_')).map(n, [n, launch_env[n]]))
  given: merge(merge(merge(to_map(find_all(stdout, r'^([NMRH]CCL_.*)').map(line, line.split('=', 2))), launched), mccl_env), nccl_env)
register:
  identity: >-
    {'kernel': files[?'proc/sys/kernel/osrelease'].orValue(''),
     'bios': files[?'sys/class/dmi/id/bios_version'].orValue('').trim(),
     'machine': files[?'sys/class/dmi/id/product_name'].orValue('').trim(),
     'nic_firmware': firmware,
     'ports': to_map(has(host.facts.rdma)
       ? host.facts.rdma.ports.map(p, [p.device + ':' + string(p.port), p.up ? 'up' : 'down'])
       : files.filter(f, f.endsWith('/state')).map(f, [f.split('/')[3] + ':' + f.split('/')[5], files[f].endsWith(' ACTIVE') ? 'up' : 'down'])),
     'collective': to_map(given.filter(name, string(given[name]) != '' && !per_node_settings.exists(p, glob(name, p))).map(name, [name, string(given[name])]))}
show:
  kernel: files['proc/sys/kernel/osrelease']
  bios: files['sys/class/dmi/id/bios_version'].trim()
  nic_firmware: firmware.map(device, firmware[device]).distinct().sort().join(', ')
advice: Check that /proc and /sys are mounted here.
