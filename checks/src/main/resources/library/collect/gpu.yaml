use: collect/settings
id: gpu-settings
name: The cards' settings can be read
with:
  groups: [gpu]
let:
  found: >-
    [host.facts.?gpu.?gpus.orValue([])].map(cards, [host.facts.?accelerator.?vendor.orValue('')].map(vendor,
      [{'name': 'gpu.vendor', 'values': [vendor], 'why': vendor == '' ? ['the PCI bus was not listed'] : []},
       {'name': 'gpu.on_bus', 'values': [string(size(host.facts.?accelerator.?on_bus.orValue([])))],
        'why': vendor == '' ? ['the PCI bus was not listed'] : []},
       {'name': 'gpu.runtime', 'values': [host.facts.?runtime.?version.orValue('absent')], 'why': []}] +
      [{'name': 'gpu.count', 'values': [string(size(cards))]},
       {'name': 'gpu.model', 'values': cards.filter(g, has(g.model)).map(g, g.model)},
       {'name': 'gpu.bios', 'values': cards.filter(g, has(g.bios)).map(g, g.bios)},
       {'name': 'gpu.driver', 'values': [host.facts.?gpu.?driver.orValue('absent')]}]
        .map(s, merge(s, {'why': vendor != 'none' && size(cards) == 0 ? ["the vendor's tool lists no card"] :
                                 s.name in ['gpu.model', 'gpu.bios'] && size(s.values) > 0 && size(s.values) < size(cards) ? ['some cards do not state it'] : []})))
      ).flatten(2)
advice: Look at the driver and its tool, as with checkrun gpu health.
