description: Notes what host/lists/after compares with.
checks:
  - use: host/counters
    id: host-before
    register:
      host_before: "{'uptime': number(find_all(stdout, r'^uptime (\\S+)')[0]), 'counters': counters}"
