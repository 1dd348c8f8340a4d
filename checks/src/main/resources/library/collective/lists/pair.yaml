description: The login that mpirun needs, and the all-reduce across two nodes. It follows net/lists/reach.
checks:
  - {use: collective/launcher, side: both, when: "launcher != 'ssh'", needs: [interface]}
  - use: ssh/login
    side: both
    needs: [interface, hostname]
    with:
      # The nodes' own keys are used as they are, and known_hosts is never written.
      ssh: >-
        {{ launcher != 'ssh' ? ['sh', workdir + '/launch'] : ['ssh', '-p'] + (temporary_sshd
           ? [string(peer.facts.sshd.port), '-F', '/dev/null', '-i', workdir + '/client_key', '-o', 'IdentitiesOnly=yes',
              '-o', 'UserKnownHostsFile=' + workdir + '/known_hosts']
           : [string(peer.vars.mpi_ssh_port), '-o', 'StrictHostKeyChecking=no', '-o', 'UserKnownHostsFile=/dev/null'])
           + ['-o', 'BatchMode=yes', '-o', 'ConnectTimeout=15', '-o', 'LogLevel=error'] }}
    register:
      peer_ssh: ssh
  - use: collective/pair
