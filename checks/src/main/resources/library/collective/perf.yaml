id: collective
name: A collective is correct and has bandwidth
params:
  library: {type: string, choices: [MCCL, NCCL, RCCL]}
  program: {type: string, description: "all_reduce_perf, alltoall_perf or another of mccl_test, nccl-tests or rccl-tests."}
  others:
    type: list
    default: []
    description: The other nodes, each with its address, slots, iface, gid_index, mccl_env, nccl_env and workdir.
  agent: {type: list, default: [], description: The command with which mpirun reaches them.}
  gpus_per_node: {type: integer, default: 8, min: 1}
  iface: {type: string, default: bond0}
  gid_index: {type: integer, default: 3, min: 0}
  mccl_env: {type: map, default: {}, description: Variables to change or add. Every rank gets them.}
  nccl_env: {type: map, default: {}, description: The same for NCCL and RCCL.}
  allow_tcp: {type: boolean, default: false, description: Whether ranks on two nodes may talk over sockets in place of RDMA.}
  mpirun_args: {type: list, default: [], description: More arguments for mpirun.}
  min_bytes: {type: size, default: 8M}
  max_bytes: {type: size, default: 128M}
  step_factor: {type: integer, default: 2, min: 2}
  iterations: {type: integer, default: 2, min: 1}
  warmup_iterations: {type: integer, default: 1, min: 0}
  min_busbw: {type: number, default: 10, description: "In GB/s. A lower average bus bandwidth fails."}
  warn_busbw: {type: number, default: 50, description: "In GB/s. A lower one warns."}
  collective_timeout: {type: duration, default: 5m}
let:
  paired: size(others) > 0
  ranks: int(gpus_per_node + sum(others.map(o, o.slots) + [0]))
  musa: library == 'MCCL'
  # RCCL reads NCCL's variables.
  prefix: "musa ? 'MCCL' : 'NCCL'"
  # Only the INFO lines say which network was chosen.
  logging: "paired ? {prefix + '_DEBUG': 'INFO', prefix + '_DEBUG_SUBSYS': 'INIT,NET'} : {prefix + '_DEBUG': 'WARN'}"
  roce: host.?facts.?rdma.?training.orValue([]).exists(p, p.?link_layer.orValue('') != 'InfiniBand')
  checklist: >-
    merge(logging, !musa ? merge(paired ? {'NCCL_SOCKET_IFNAME': '=' + iface} : {}, roce ? {'NCCL_IB_GID_INDEX': gid_index} : {}) :
    {'MCCL_PROTOS': 2, 'MCCL_ALGOS': 1, 'MCCL_IB_GID_INDEX': gid_index, 'MCCL_BUFFSIZE': 20971520,
     'MUSA_BLOCK_SCHEDULE_MODE': 1, 'MUSA_BLOCK_DISTRIBUTION_GRANULARITY': 0, 'MCCL_IB_QPS_PER_CONNECTION': 16,
     'MCCL_CROSS_NIC': 0, 'MCCL_IB_TC': 136, 'MCCL_IB_TIMEOUT': 20, 'MCCL_IB_RETRY_CNT': 7})
  variables: "merge(checklist, musa ? mccl_env : nccl_env)"
  # One node may lack a training interface, and its ranks need none.
  no_iface: host.?facts.?iface.hasValue() && !has(host.facts.iface.address)
  interfaces: >-
    !paired && no_iface ? 'lo' : ([iface] + others.map(o, o.iface)).distinct().join(',')
  # Open MPI 4 logs this error of its own when many ranks print one notice. The job is not affected.
  errors: (out.failures + out.errors).distinct().filter(line, !line.matches(r'ORTE_ERROR_LOG.*show_help\.c'))
  # The script of collective/launcher sets each node's TMPDIR, and exists on the first node alone.
  scripted: paired && agent[0] == 'sh'
  remote: >-
    !paired ? [] : ['--mca', 'plm_rsh_agent', agent.join(' '), '--mca', 'oob_tcp_if_include', interfaces]
      + (scripted ? ['--mca', 'plm_rsh_no_tree_spawn', 1, '--leave-session-attached'] : [])
  # The peer starts orted from a non-login shell, which lacks the image's folders.
  daemon: >-
    !paired ? '' : r"""--mca orte_launch_agent "env CHECKRUN_TOKEN=$CHECKRUN_TOKEN """ + (scripted ? '' : "TMPDIR='$PEER_TMPDIR' ")
      + r"""PATH='$PATH' LD_LIBRARY_PATH='$LD_LIBRARY_PATH' orted" """
  # -x gives every rank the first node's values, so the other nodes' ranks change those that differ.
  theirs: >-
    others.map(o, o.iface == iface && o.gid_index == gid_index && o.mccl_env == mccl_env && o.nccl_env == nccl_env ? variables :
      merge(merge(merge(checklist, musa ? {} : {'NCCL_SOCKET_IFNAME': '=' + o.iface}),
                  musa || roce ? {prefix + '_IB_GID_INDEX': o.gid_index} : {}),
            musa ? o.mccl_env : o.nccl_env))
  # Each node's number of ranks, followed by the names to unset and the values to set there.
  changes: >-
    [gpus_per_node] + lists.range(size(others)).map(i, [others[i].slots] + (theirs[i] == variables ? [] :
      variables.filter(name, !(name in theirs[i]))
      + theirs[i].filter(name, string(theirs[i][name]) != string(variables[?name].orValue(''))).map(name, name + '=' + string(theirs[i][name])))).flatten()
  per_node: >-
    size(changes) == size(others) + 1 ? [] :
    ['sh', '-c', 'r=$OMPI_COMM_WORLD_RANK n=$1; while shift; [ $((n -= 1)) -ge 0 ]; do case $1 in [0-9]*) own=$((r >= 0 && r < $1)) r=$((r - $1)) ;;'
       + ' *=*) [ $own = 0 ] || export "$1" ;; *) [ $own = 0 ] || unset "$1" ;; esac; done; exec "$@"', 'sh', size(changes)] + changes
  sizes: sweep(min_bytes, math.least(byte_count(max_bytes), out.?reduced_max_bytes.orValue(byte_count(max_bytes))), step_factor)
  cells: >-
    out.table.rows.map(r, [merge(r.out_of_place, {'size': r.size}), merge(r.?in_place.orValue({}), {'size': r.size})]).flatten()
  bad_footers: out.out_of_bounds.filter(footer, footer.count != 0 || footer.verdict == 'FAILED')
  busbw: math.least(out.avg_busbw)
  networks: find_all(stdout + '\n' + stderr, r'CCL INFO (?:Using network |.* via NET/)(\w+)').distinct()
# A sweep that cannot be made is found before the load.
when: size(sweep(min_bytes, max_bytes, step_factor)) > 0
# Session files in the work folders and System V segments go even if the ranks are killed.
env: >-
  merge(variables, merge({'TMPDIR': workdir}, paired && !scripted ? {'PEER_TMPDIR': others[0].workdir} : {}))
files:
  hostfile: |
    {{ paired ? host.facts.iface.address : 'localhost' }} slots={{ gpus_per_node }}{{
       others.map(o, '\n' + o.address + ' slots=' + string(o.slots)).join('') }}
run: |
  command -v {{ program }} >/dev/null || { echo {{ program + ': not found' }} >&2; exit 127; }
  mpirun -hostfile {{ workdir }}/hostfile -np {{ ranks }} --allow-run-as-root --bind-to none \
    --mca btl_tcp_if_include {{ interfaces }} --mca shmem_sysv_priority 100 \
    --mca odls_base_sigkill_timeout {{ seconds(kill_grace) }} {{ remote + mpirun_args }} {{ raw(daemon) }}\
    -x LD_LIBRARY_PATH -x PATH -x CHECKRUN_TOKEN {{ variables.map(name, ['-x', name]).flatten() }} \
    {{ per_node + [program] }} -n {{ iterations }} -w {{ warmup_iterations }} -b {{ min_bytes }} -e {{ max_bytes }} -f {{ step_factor }} -g 1 -t 1
timeout: "{{ collective_timeout }}"
load: true
parse: mccl-tests
if_unreadable: fail
expect:
  - that: size(out.warnings) == 0
    say: "{{ library }} warns: {{ out.warnings[0] }}"
    expected: no {{ prefix }} WARN
    observed: "{{ size(out.warnings) }}"
  - that: size(errors) == 0
    say: "{{ program }} reports an error: {{ errors[0] }}"
    expected: no error
    observed: "{{ size(errors) }}"
  - that: "!has(out.launch)"
    device: "{{ has(out.launch.rank) ? 'rank ' + string(out.launch.rank) : '' }}"
    say: >-
      the MPI job failed: {{ out.launch.cause }}{{ has(out.launch.signal) ? ' ' + string(out.launch.signal) : '' }}{{
      has(out.launch.rank) ? ', rank ' + string(out.launch.rank) : '' }}{{ has(out.launch.node) ? ', on ' + out.launch.node : '' }}
    expected: "{{ ranks }} ranks that end well"
    observed: "{{ out.launch }}"
  - that: size(bad_footers) == 0
    say: "{{ program }} computed wrong values: {{ bad_footers[0].count }} out of bounds"
    expected: "0"
    observed: "{{ bad_footers[0].count }} {{ bad_footers[0].verdict }}"
  - that: size(out.avg_busbw) > 0
    say: "{{ program }} did not finish: it printed no average bus bandwidth"
    expected: Avg bus bandwidth
    observed: none
    stop: true
  - that: out.runs <= 1
    say: the ranks ran as {{ out.runs }} separate jobs, and never joined each other
    advice: "{{ program }} was built without MPI, or with another MPI than this mpirun."
    stop: true
  - when: has(out.ranks)
    that: size(out.ranks.map(r, r.rank).distinct()) == ranks
    say: "{{ size(out.ranks.map(r, r.rank).distinct()) }} ranks took part, not {{ ranks }}"
  - that: out.?validation.orValue(true) && (!has(out.table) || out.table.rows.all(r, has(r.out_of_place.wrong)))
    say: "{{ program }} did not validate its results"
    expected: validation on
    observed: validation off
  - when: has(out.table)
    that: size(out.table.rows) >= size(sizes)
    say: the result table has {{ size(out.table.rows) }} rows, not {{ size(sizes) }}
  # The older "error" column holds a deviation, which rounding alone makes non-zero.
  - when: has(out.table)
    that: >-
      size(cells.filter(c, c.?wrong.orValue(0) > (out.table.check_column == 'error' ? 0.01 : 0))) == 0
    say: "{{ program }} computed wrong values at sizes {{ cells.filter(c, c.?wrong.orValue(0) > 0.01).map(c, c.size).distinct() }}"
  - when: paired && !allow_tcp
    that: "!('Socket' in networks)"
    say: the traffic between the nodes fell back from RDMA to TCP
    expected: NET/IB
    observed: NET/Socket
    advice: >-
      {{ library }} found no RDMA device that it can use. Check /dev/infiniband and libibverbs in the container, and
      {{ prefix }}_IB_DISABLE and {{ prefix }}_IB_HCA. For a cluster without RDMA, pass -e allow_tcp=true.
  - when: paired && size(networks) == 0
    note: the log does not name the network, so only the bandwidth floor can show a fallback to TCP
  - when: ranks > 1
    that: busbw >= min_busbw && busbw > 0
    say: the average bus bandwidth is {{ busbw }} GB/s, under the floor of {{ min_busbw }}
    expected: at least {{ min_busbw }} GB/s
    observed: "{{ busbw }} GB/s"
    stop: true
  - when: ranks > 1
    that: busbw >= warn_busbw
    severity: warn
    say: the average bus bandwidth of {{ busbw }} GB/s is low
    expected: at least {{ warn_busbw }} GB/s
    observed: "{{ busbw }} GB/s"
    advice: >-
      Compare it with a node that is known to be good, and set this site's own figures with
      {{ paired ? 'min_pair_busbw and warn_pair_busbw' : 'min_busbw and warn_busbw' }}.
      {{ paired ? 'Traffic may have fallen back from RDMA to TCP.' : 'Peer-to-peer transfers may be switched off.' }}
  - that: has(out.ranks) && has(out.table) && size(out.out_of_bounds) > 0
    severity: warn
    say: the totals hold, but the detail could not be read
    expected: rank lines, a result table and an out-of-bounds count
    observed: >-
      no {{ (has(out.ranks) ? [] : ['rank lines']) + (has(out.table) ? [] : ['result table'])
            + (size(out.out_of_bounds) > 0 ? [] : ['out-of-bounds count']) }}
    advice: "Look through the raw output in the run's record: this layout is new to checkrun."
show:
  curve: "out.table.rows.map(r, {'bytes': r.size, 'gbps': r.out_of_place.busbw})"
  # A job has no use for the log lines that name the network.
  collective_env: to_map(variables.filter(name, !paired || !(name in logging)).map(name, [name, variables[name]]))
  peer_collective_env: >-
    size(others) != 1 ? {} : to_map(theirs[0].filter(name, !(name in logging)).map(name, [name, theirs[0][name]]))
metrics:
  busbw: {value: busbw, unit: GB/s}
advice: >-
  {{ paired
     ? 'Check in this order: SSH between the nodes on its port; that the addresses are on the training plane; '
       + 'that iface is the training interface; gid_index; that the cards of both nodes are idle.'
     : 'Check that the cards are idle and their links up, then iface, gid_index and the variables in '
       + (musa ? 'mccl_env.' : 'nccl_env.') }}
