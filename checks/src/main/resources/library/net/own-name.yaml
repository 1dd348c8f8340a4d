id: hostname-address
name: The node's name does not resolve to loopback
let:
  addresses: net_settings.resolves
expect:
  - that: size(net_settings.name) > 0
    severity: unknown
    say: getent is not installed, so the node's name cannot be looked up
    expected: getent
    observed: not found
    advice: Install the C library's tools (libc-bin or glibc-common).
    stop: true
  - that: size(addresses) > 0
    severity: warn
    say: the name {{ net_settings.name[0] }} has no IPv4 address
    expected: an address of this node
    observed: none
    stop: true
  - that: "!addresses[0].startsWith('127.')"
    say: the name {{ net_settings.name[0] }} resolves to {{ addresses[0] }}, where no other node can reach it
    expected: an address of this node that is not loopback
    observed: "{{ addresses[0] }}"
advice: Give the name the node's own address in /etc/hosts. Gloo and torchrun offer their peers the address that it resolves to.
