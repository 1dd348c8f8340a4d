description: The login that mpirun needs, and the all-reduce across two nodes. It follows net/lists/reach.
checks:
  - use: ssh/login
    side: both
    needs: [interface, hostname]
    with:
      # The nodes' own keys are used as they are, and known_hosts is never written.
      ssh: &ssh >-
        {{ ['ssh', '-p'] + (temporary_sshd
           ? [string(peer.facts.sshd.port), '-F', '/dev/null', '-i', workdir + '/client_key', '-o', 'IdentitiesOnly=yes',
              '-o', 'UserKnownHostsFile=' + workdir + '/known_hosts']
           : [string(peer.vars.mpi_ssh_port), '-o', 'StrictHostKeyChecking=no', '-o', 'UserKnownHostsFile=/dev/null'])
           + ['-o', 'BatchMode=yes', '-o', 'ConnectTimeout=15', '-o', 'LogLevel=error'] }}
    register:
      peer_ssh: ssh
  - id: pair-allreduce
    name: All-reduce across the two nodes is correct and has bandwidth
    use: collective/perf
    needs: [peer-login]
    # Ascend's test has another command line and output: hccl/lists/pair follows this list there.
    when: library != 'HCCL' && size(sweep(min_bytes, max_bytes, step_factor)) > 0
    params:
      library: {type: string, choices: [MCCL, NCCL, RCCL, HCCL]}
    with:
      program: all_reduce_perf
      min_busbw: "{{ math.greatest(min_pair_busbw, peer.vars.min_pair_busbw) }}"
      warn_busbw: "{{ math.greatest(warn_pair_busbw, peer.vars.warn_pair_busbw) }}"
      pair:
        first_address: "{{ host.facts.iface.address }}"
        address: "{{ peer.facts.iface.address }}"
        slots: "{{ peer.vars.gpus_per_node }}"
        iface: "{{ peer.vars.iface }}"
        gid_index: "{{ peer.vars.gid_index }}"
        mccl_env: "{{ peer.vars.mccl_env }}"
        nccl_env: "{{ peer.vars.nccl_env }}"
        workdir: "{{ peer.workdir }}"
        ssh: *ssh
