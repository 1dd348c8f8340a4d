id: rdma-ibstat
name: ibstat states the rates that sysfs does not
when: has(host.facts.rdma) && rdma.training.exists(p, p.up && !has(p.rate))
argv: [ibstat]
timeout: 30s
ok_codes: [255]
parse: ibstat
register:
  ibstat_ports: out.ports
expect:
  - that: "!has(out.panic)"
    say: ibstat stopped before its last device
    expected: every device
    observed: "{{ out.panic }}"
advice: A device has gone while its driver still lists it. Read the kernel log, and restart the node.
