description: The network's error counters before a load. It follows net/lists/cheap.
checks:
  - {use: net/counters, needs: [rdma, rdma-rate]}
