id: hostname
name: The node states its name
argv: [hostname]
timeout: 30s
register:
  node_name: stdout.trim()
expect:
  - that: stdout.trim() != ''
    say: hostname prints nothing
show:
  node_name: stdout.trim()
advice: The peer's login is recognised by this name, and MPI needs it too.
