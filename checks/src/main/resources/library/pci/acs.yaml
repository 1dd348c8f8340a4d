id: pci-acs
name: No PCIe switch sends peer traffic through the processor
# Without privilege every register past the first 64 bytes reads as ones, and a port would seem to have no ACS.
run: |
  for port in {{ ports }}; do
    first=$(setpci -s "$port" 100.l) || exit
    echo "$port $first $(setpci -s "$port" ECAP_ACS+6.w 2>/dev/null)"
  done
timeout: 30s
let:
  ends: host.facts.pci_tree.cards + host.facts.pci_tree.nics
  # Only a switch that joins two devices can carry peer traffic. A virtual machine needs ACS.
  ports: >-
    host.facts.pci_tree.virtual ? [] :
    ends.map(e, lists.range(size(e.upstream)).filter(i, i % 2 == 0 && i + 1 < size(e.upstream)
        && ends.exists(o, o.address != e.address && e.upstream[i + 1] in o.upstream && !(e.upstream[i] in o.upstream)))
      .map(i, e.upstream[i])).flatten().distinct()
  hidden: find_all(stdout, r'^(\S+) ffffffff')
  # Bits 2 and 3 redirect requests and completions.
  redirecting: find_all(stdout, r'^(\S+) \S+ [0-9a-f]{3}[4-9a-f]$')
skip_if: host.facts.pci_tree.virtual
expect:
  - that: size(hidden) == 0
    severity: unknown
    say: the ACS setting of {{ size(hidden) }} switch ports cannot be read
    expected: their extended configuration
    observed: all ones
    advice: Only root can read it. Run with -b, or in a container started with --privileged.
  - each: ports
    as: port
    allow_empty: true
    that: "!(port in redirecting)"
    device: "{{ port }}"
    say: ACS redirects the peer traffic of {{ ends.filter(e, port in e.upstream).map(e, e.name) }} at the switch port {{ port }}
    expected: ReqRedir- CmpltRedir-
    observed: ACSCtl {{ find_all(stdout, '^' + port + r' \S+ (\S+)')[0] }}
  - when: size(ports) == 0
    note: no PCIe switch joins two cards or NICs, so ACS has no effect
advice: >-
  Turn ACS off in the BIOS, or at each boot with setpci. Reading it takes setpci, from pciutils. A host of virtual
  machines needs ACS.
