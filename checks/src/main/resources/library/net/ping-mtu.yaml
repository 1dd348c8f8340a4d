id: ping-mtu
name: A packet of the full MTU reaches the peer
let:
  mtu: host.facts.iface.interfaces.filter(i, i.name == host.facts.iface.name)[0].mtu
  theirs: peer.facts.iface.interfaces.filter(i, i.name == peer.facts.iface.name)[0].mtu
# The IP and ICMP headers take 28 bytes.
argv: [ping, -c, 1, -w, 3, -M, do, -s, "{{ math.least(mtu, 65535) - 28 }}", -I, "{{ host.facts.iface.name }}", "{{ peer.facts.iface.address }}"]
timeout: 20s
ok_codes: [1, 2]
expect:
  - that: "!stderr.matches('(?i)(invalid|unrecognized|illegal) option|usage:')"
    severity: unknown
    say: this ping cannot forbid fragments
    expected: the option -M
    observed: "{{ stderr.trim().split('\\n')[0] }}"
    advice: Install iputils' ping.
    stop: true
  - that: rc == 0 && sum(find_all(stdout, r'(\d+) (?:packets )?received')) > 0
    device: "{{ host.facts.iface.name }}"
    say: >-
      small packets reach {{ peer.name }}, but those of {{ mtu }} bytes do not{{ theirs != mtu ? '; its MTU is ' + string(theirs) : '' }}
    expected: a reply
    observed: "{{ (find_all(stdout, r'^.*transmitted.*$') + [stderr.trim()])[0] }}"
advice: Set one MTU on both nodes, and at least that on every switch port between them.
