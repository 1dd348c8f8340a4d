description: The growth of the network's error counters, and the kernel log, since net/lists/before.
checks:
  - {use: net/errors, needs: [rdma-errors-before]}
  - id: nic-log-after
    name: The load logged no NIC fault
    use: net/log
    needs: [rdma-errors-before]
    with: {since: "{{ host.facts.rdma_errors.at }}"}
