# The take-off checklist for Moore Threads nodes. docs/checklist.md explains each stage and lists every variable.
name: Moore Threads preflight
vars:
  gpus_per_node: 8
  links_per_gpu: 14
  query_timeout: 30s
  allowed_processes: []
  iface: bond0
  rdma_devices: []
  gid_index: 3
  mpi_ssh_port: 62216
  temporary_sshd: false
  mccl_env: {}
  min_bytes: 8M
  max_bytes: 128M
  iterations: 2
  # Average bus bandwidth in GB/s. These floors catch only a collapse: set your own from a node known to be good.
  min_busbw: 10
  warn_busbw: 50
  min_pair_busbw: 1
  warn_pair_busbw: 10
  tool_paths: [/usr/local/musa/bin, /usr/local/musa/mccl_test, /usr/local/openmpi/bin]
  library_paths: [/usr/local/musa/lib, /usr/local/openmpi/lib]

# A non-login shell does not have the image's settings.
path: ["{{ tool_paths }}", /usr/sbin, /sbin]
library_path: ["{{ library_paths }}"]

before_load:
  # The memory of the load before may take a moment to be freed.
  - {use: musa/idle, retries: 2}

stages:
  - id: gpu
    name: GPU query and occupancy
    checks:
      - use: musa/query
      - use: musa/list
      - use: musa/idle
      - use: musa/info
      - use: musa/runtime

  - id: copy
    name: Copy paths
    checks:
      - {id: copy-tdm, name: A TDM copy succeeds on every card, use: musa/copy, with: {engine: TDM}, needs: [idle]}
      - {id: copy-ce, name: A CE copy succeeds on every card, use: musa/copy, with: {engine: CE}, needs: [idle]}

  - id: links
    name: Interconnect and PCIe
    checks:
      - use: musa/mtlink
      - use: musa/pcie

  - id: network
    name: Network and RDMA
    warn_only: run.inventory_size == 1
    checks:
      - use: net/interface
      - use: net/bond
      - use: net/rdma
      - use: net/gid

  - id: collective
    name: Single-node collectives
    checks:
      - id: alltoall
        name: All-to-all inside the node is correct and has bandwidth
        use: mccl/perf
        with: {program: alltoall_perf, pair: {}}
        needs: [idle]
      - id: allreduce
        name: All-reduce inside the node is correct and has bandwidth
        use: mccl/perf
        with: {program: all_reduce_perf, pair: {}}
        needs: [idle]

  - id: pairs
    name: Two-node all-reduce
    scope: pairs
    checks:
      - {use: net/management, side: both, needs: [interface]}
      - id: ping-management
        name: The nodes reach each other on the management network
        use: net/ping
        with: {address: "{{ peer.facts.management.address }}", plane: management, from: ""}
        side: both
        needs: [management-address]
      - id: ping-training
        name: The nodes reach each other on the training network
        use: net/ping
        with: {address: "{{ peer.facts.iface.address }}", plane: training, from: "{{ iface }}"}
        side: both
        needs: [interface]
      - {use: ssh/keys, side: both, when: temporary_sshd, needs: [interface]}
      - {use: ssh/server, side: both, needs: [throwaway-keys]}
      - {use: net/hostname, side: both}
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
      - id: pair-allreduce
        name: All-reduce across the two nodes is correct and has bandwidth
        use: mccl/perf
        needs: [idle, peer-login]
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
            workdir: "{{ peer.workdir }}"
            ssh: *ssh
