id: hccl
name: An HCCL collective is correct and has bandwidth
params:
  hccl_program: {type: string, choices: [all_reduce_test, alltoall_test]}
  pair: {type: map, default: {}, description: "For two nodes. The first's address, and the second's address, slots, iface, workdir and ssh."}
  gpus_per_node: {type: integer, default: 8, min: 1}
  iface: {type: string, default: bond0}
  hccl_env: {type: map, default: {}, description: Variables to change or add. Every rank gets them.}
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
  paired: size(pair) > 0
  # The test takes one number of chips for all nodes.
  slots: math.least(gpus_per_node, pair.?slots.orValue(gpus_per_node))
  ranks: "paired ? 2 * slots : slots"
  addresses: "paired ? [pair.first_address, pair.address] : ['localhost']"
  interfaces: "paired ? [iface, pair.iface].distinct().join(',') : 'lo'"
  variables: "merge(paired ? {'HCCL_SOCKET_IFNAME': '=' + interfaces} : {}, hccl_env)"
  reduces: hccl_program == 'all_reduce_test'
  remote: "paired ? ['--mca', 'plm_rsh_agent', pair.ssh.join(' '), '--mca', 'oob_tcp_if_include', interfaces] : []"
  # The peer starts orted from a non-login shell, which lacks the image's folders.
  daemon: >-
    !paired ? '' : r"""--mca orte_launch_agent "env CHECKRUN_TOKEN=$CHECKRUN_TOKEN TMPDIR='$PEER_TMPDIR' PATH='$PATH' LD_LIBRARY_PATH='$LD_LIBRARY_PATH' orted" """
  sizes: sweep(min_bytes, max_bytes, step_factor)
  wrong: out.rows.filter(r, has(r.check) && r.check != 'success').map(r, r.size)
  # From size and time, since some versions print GiB/s as GB/s. The factors are those of nccl-tests.
  algbw: sum(out.rows.map(r, r.size / r.time_us / 1000.0)) / size(out.rows)
  busbw: "math.round(algbw * (reduces ? 2.0 : 1.0) * (ranks - 1) / ranks * 100.0) / 100.0"
when: size(sweep(min_bytes, max_bytes, step_factor)) > 0
env: >-
  merge(variables, !paired ? {} : merge({'PEER_TMPDIR': pair.workdir}, pair.ssh[0] == 'sh'
    ? {'HYDRA_LAUNCHER': 'ssh', 'HYDRA_LAUNCHER_EXEC': pair.ssh[1]} : {'HYDRA_LAUNCHER_EXTRA_ARGS': pair.ssh.slice(1, size(pair.ssh)).join(' ')}))
files:
  hostfile: |
    {{ addresses.map(a, a + ' slots=' + string(slots)).join('\n') }}
# The vendor builds the test with MPICH or with Open MPI. MPICH passes on the whole environment by itself.
run: |
  command -v {{ hccl_program }} >/dev/null || { echo {{ hccl_program + ': not found' }} >&2; exit 127; }
  case $(mpirun --version 2>&1) in
    *HYDRA*) set -- -n {{ ranks }} {{ paired ? ['-hosts', addresses.map(a, a + ':' + string(slots)).join(','), '-localhost', addresses[0]] : [] }} ;;
    *) export TMPDIR={{ workdir }}
      set -- -hostfile {{ workdir }}/hostfile -np {{ ranks }} --allow-run-as-root --bind-to none \
        --mca btl_tcp_if_include {{ interfaces }} --mca shmem_sysv_priority 100 \
        --mca odls_base_sigkill_timeout {{ seconds(kill_grace) }} {{ remote }} {{ raw(daemon) }}\
        -x LD_LIBRARY_PATH -x PATH -x CHECKRUN_TOKEN {{ variables.map(name, ['-x', name]).flatten() }} ;;
  esac
  mpirun "$@" {{ mpirun_args + [hccl_program] }} -p {{ slots }} -b {{ min_bytes }} -e {{ max_bytes }} -f {{ step_factor }} \
    -n {{ iterations }} -w {{ warmup_iterations }} -c 1 -d fp32 {{ reduces ? ['-o', 'sum'] : [] }}
timeout: "{{ collective_timeout }}"
load: true
parse: hccl_test
if_unreadable: fail
expect:
  - that: size(out.errors) == 0
    say: "{{ hccl_program }} reports an error: {{ out.errors[0] }}"
    expected: no error
    observed: "{{ size(out.errors) }}"
    stop: true
  - that: out.runs == 1
    say: the ranks ran as {{ out.runs }} separate jobs, and never joined each other
    advice: "{{ hccl_program }} was built with another MPI than this mpirun."
    stop: true
  - that: size(wrong) == 0
    say: "{{ hccl_program }} computed wrong values at sizes {{ wrong }}"
  # There is no footer, so only the rows show that it finished.
  - that: size(out.rows) >= size(sizes)
    say: the result table has {{ size(out.rows) }} rows, not {{ size(sizes) }}
    stop: true
  - that: out.rows.all(r, has(r.check))
    say: "{{ hccl_program }} did not validate its results"
    expected: success
    observed: no result of a check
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
register:
  collective_settings: variables
show:
  curve: >-
    out.rows.map(r, {'bytes': r.size, 'gbps': r.size / r.time_us / 1000.0 * (reduces ? 2.0 : 1.0) * (ranks - 1) / ranks})
  collective_env: variables
  peer_collective_env: "paired ? variables : {}"
metrics:
  busbw: {value: busbw, unit: GB/s}
advice: >-
  {{ paired ? 'Check SSH between the nodes, iface, that the RoCE ports reach each other, and that hccn_tool -tls -g agrees on all of them.'
     : 'Check that the chips are idle and their HCCS links up, then the variables in hccl_env.' }} HCCL logs to ~/ascend/log.
