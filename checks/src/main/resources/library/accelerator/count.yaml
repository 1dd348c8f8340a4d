id: cards-on-bus
name: The driver lists every card that is on the PCI bus
params:
  gpus_per_node: {type: integer, default: 0, min: 0}
when: has(host.facts.gpu) && has(host.facts.gpu.gpus)
let:
  listed: host.facts.gpu.gpus
  # Some tools state no address, and only the numbers can be compared.
  unlisted: >-
    listed.all(g, has(g.address)) ? host.facts.accelerator.on_bus.filter(a, !listed.exists(g, g.address == a)) : []
expect:
  - that: size(listed) >= size(host.facts.accelerator.on_bus)
    severity: "{{ host.facts.accelerator.in_container ? 'warn' : 'fail' }}"
    device: "{{ unlisted }}"
    say: >-
      the PCI bus has {{ size(host.facts.accelerator.on_bus) }} cards, but the driver lists {{ size(listed) }}{{
      host.facts.accelerator.in_container ? '; this container may have been given only some' : '' }}
  - when: gpus_per_node == 0 && !host.facts.accelerator.in_container
    that: "!(size(listed) in [7, 15])"
    severity: warn
    say: the node has {{ size(listed) }} cards, one fewer than such nodes are built for
    expected: "{{ size(listed) + 1 }} cards"
    observed: "{{ size(listed) }} cards"
    advice: Compare it with a healthy node. If the number is right, state it with -e gpus_per_node=N.
advice: A card has dropped out, or is bound to another driver. Read the kernel log, then restart the node or reseat the card.
