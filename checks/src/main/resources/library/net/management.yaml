id: management-address
name: The node has a management address
params:
  mgmt_iface:
    type: string
    default: ""
    description: The management interface. By default, the address that SSH arrived on, or else the default route's.
# SSH_CONNECTION does not reach into a container.
where: host
run: |
  echo "login $SSH_CONNECTION"
  ip -4 route show default 2>/dev/null || true
timeout: 30s
let:
  training: host.facts.iface.address
  arrived: find_all(stdout, r'^login \S+ \d+ (\S+)').filter(a, !a.matches(r'^(127\.|::1$|fe80:|::ffff:127\.)'))
  names: "mgmt_iface != '' ? [mgmt_iface] : find_all(stdout, r'^default .*\\bdev (\\S+)')"
  named: host.facts.iface.interfaces.filter(i, i.name in names).map(i, i.addresses.map(a, a.address)).flatten()
  addresses: "mgmt_iface != '' ? named : (arrived + named).filter(a, a != training) + [training]"
register:
  management: "{'address': addresses[0]}"
expect:
  - that: size(addresses) > 0
    device: "{{ mgmt_iface }}"
    say: the management interface {{ mgmt_iface }} is missing or has no IPv4 address
    stop: true
  - when: addresses[0] == training
    note: no separate management address was found, so both pings use the training one; mgmt_iface names another
advice: Name the management interface with -e mgmt_iface=NAME.
