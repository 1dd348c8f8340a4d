id: ping
name: The peer answers a ping
params:
  address: {type: string}
  plane: {type: string, description: "What to call this network in a finding."}
  from: {type: string, default: "", description: The interface to send from.}
# With a deadline, ping repeats its packet until one is answered.
argv: [ping, -c, 1, -w, 5, "{{ from == '' ? [] : ['-I', from] }}", "{{ address }}"]
timeout: 20s
retries: 1
ok_codes: [1, 2]
let:
  forbidden: stderr.matches('(?i)socket.*not permitted|permission denied')
  received: sum(find_all(stdout, r'(\d+) (?:packets )?received'))
expect:
  - that: "!forbidden"
    severity: unknown
    say: this user may not send a ping
    expected: a reply
    observed: "{{ stderr }}"
    advice: Run as root, or give the container the NET_RAW capability.
    stop: true
  - that: rc == 0 && received > 0
    device: "{{ from }}"
    say: no reply from {{ address }} on the {{ plane }} network
    expected: a reply
    observed: "{{ (find_all(stdout, r'^.*transmitted.*$') + [stderr.trim()])[0] }}"
advice: >-
  Check that both nodes have their address on the same plane, then the routes, the switch and any firewall between
  them.
