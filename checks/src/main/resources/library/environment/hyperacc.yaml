id: hyperacc
name: HyperAcc's settings can take effect
params:
  nproc_per_node: {type: integer, default: 0, min: 0, description: 0 if it is not known.}
  batch_mib: {type: number, default: 16, min: 0, description: "One batch, as a DataLoader worker hands it over."}
when: has(host.facts.hyperacc_entry) && has(host.facts.hyperacc)
run: |
  cd {{ sysroot + '/' }} || exit
  pages=sys/kernel/mm/transparent_hugepage/enabled
  grep -s . $pages sys/fs/cgroup/cpu.max sys/fs/cgroup/cpu/cpu.cfs_quota_us sys/fs/cgroup/cpu/cpu.cfs_period_us \
    sys/devices/system/node/online /dev/null
  [ ! -w $pages ] || echo pages writable
  grep -sE '^(CapEff|Seccomp|THP_enabled):' proc/self/status
  if command -v numactl >/dev/null; then
    if numactl --localalloc true 2>/dev/null; then echo binding allowed; else echo binding refused; fi
  fi
  echo "cores $(unset OMP_NUM_THREADS OMP_THREAD_LIMIT; nproc)"
  echo "shm $(stat -f -c '%a %S' dev/shm)"
timeout: 30s
on_unknown: warn
let:
  all: host.facts.hyperacc
  processes: math.greatest(1, nproc_per_node)
  counts: "['WORKERS', 'PREFETCH'].map(n, all['HA_DATALOADER_' + n].value).map(v, v.matches(r'^\\d{1,9}$') ? int(v) : -1)"
  workers: counts[0] * processes
  quota: find_all(stdout, r'(?:cpu\.max|quota_us):(\d+)') + find_all(stdout, r'(?:cpu\.max:\d+ |period_us:)(\d+)')
  cores: >-
    math.least([int(find_all(stdout, r'^cores (\d+)')[0])] + (size(quota) == 2 ? [(int(quota[0]) - 1) / int(quota[1]) + 1] : []))
  shm_mib: find_all(stdout, r'^shm (\d+ \d+)').map(line, line.split(' ')).map(n, int(n[0]) * int(n[1]) / 1048576)
  wanted_mib: "int(workers * (counts[1] < 0 ? 2 : counts[1]) * batch_mib)"
  # Docker's filter lets the NUMA calls through only with CAP_SYS_NICE, which is bit 23.
  filtered: stdout.matches(r'Seccomp:\s*2') && stdout.matches(r'(?m)CapEff:\s*[0-9a-f]{10}[0-7][0-9a-f]{5}$')
  hindered: >-
    {'HA_USE_THP': !stdout.contains('transparent_hugepage') ? 'the kernel has no transparent huge pages' :
        stdout.matches(r'THP_enabled:\s*0') && !stdout.contains('[never]') ? 'transparent huge pages are switched off for this process' :
        stdout.contains('[never]') && !stdout.contains('pages writable') ? 'transparent huge pages are off, and this user cannot switch them on' : '',
     'HA_USE_NUMABIND': !stdout.matches(r'node/online:\d+[-,]') ? 'this machine shows no second NUMA node' :
        stdout.contains('binding refused') || filtered && !stdout.contains('binding allowed') ? 'NUMA binding is not permitted; the container needs CAP_SYS_NICE' : '',
     'HA_DATALOADER_WORKERS': (
        (workers > cores ? [string(workers) + ' DataLoader workers share ' + string(cores) + (cores == 1 ? ' core' : ' cores')] : [])
        + shm_mib.filter(free, free < wanted_mib).map(free,
            '/dev/shm has ' + string(free) + ' MiB free, and the prefetched batches need about ' + string(wanted_mib))).join('; ')}
  rows: >-
    all.map(n, n).sort().map(n, merge(all[n], {'name': n,
        'idle': all[n].feature != '' && all[all[n].feature].value != '1' ? all[n].feature + ' is off' :
                n.startsWith('HA_GC_GEN') && all.HA_GC_MODE.value == 'disable' ? 'HA_GC_MODE is disable' :
                n == 'HA_DATALOADER_PREFETCH' && counts[0] == 0 ? 'HA_DATALOADER_WORKERS is 0' : '',
        'off': n.startsWith('HA_USE_') && all[n].value != '1'}))
      .map(s, merge(s, {'hindered': s.idle != '' || s.off ? '' : hindered[?s.name].orValue('')}))
  blocked: host.facts.hyperacc_entry.obstacles
show:
  hyperacc: >-
    rows.filter(s, s.from != 'default' || s.idle == '' && !s.off && (s.feature != '' || s.name.startsWith('HA_USE_'))).map(s,
      {'setting': s.name, 'value': s.value, 'from': s.from,
       'takes effect': s.off ? 'off' : s.idle != '' ? 'no: ' + s.idle : size(blocked) > 0 ? 'no: ' + blocked[0] :
         s.hindered != '' ? 'no: ' + s.hindered : size(host.facts.hyperacc_entry.doubts) > 0 ? 'not known' : 'yes'})
severity: warn
expect:
  - each: rows
    as: s
    that: s.given == '' || s.idle == ''
    say: "{{ s.name }} has no effect, since {{ s.idle }}"
    advice: Switch the feature on, or remove the option.
  - each: rows
    as: s
    that: s.given != '0' || s.from == 'set'
    say: "{{ s.name }}=0 may have no effect, since {{ s.from }} is 1"
    advice: HyperAcc's manual does not say which wins. Drop the master switch, and set the features one by one.
  - each: rows
    as: s
    that: s.hindered == ''
    say: "{{ s.name }}={{ s.value }} cannot take full effect: {{ s.hindered }}"
advice: Give the container what the setting needs, or change the setting. batch_mib is the batch size that was assumed.
