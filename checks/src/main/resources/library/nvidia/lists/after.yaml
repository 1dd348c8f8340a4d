description: What the load added to the error counts and the kernel log.
checks:
  # First, since nothing runs after a query that hangs.
  - id: nvidia-kernel-log-after
    name: The load caused no Xid or SXid
    use: nvidia/log
    needs: [nvidia-kernel-log]
    with: {since: "{{ host.facts.nvidia_log_time }}"}
  - use: nvidia/growth
  - use: nvidia/link-growth
