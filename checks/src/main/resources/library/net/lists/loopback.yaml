description: ib_write_bw on each NIC against itself. It follows net/lists/cheap.
checks:
  - {use: net/endpoints, needs: [rdma, rdma-rate]}
  - {use: net/write-bw, needs: [rdma-endpoints], when: has(host.facts.rdma_endpoints)}
