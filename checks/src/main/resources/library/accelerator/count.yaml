id: cards-on-bus
name: The driver lists every card that is on the PCI bus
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
advice: A card has dropped out, or is bound to another driver. Read the kernel log, then restart the node or reseat the card.
