id: links
name: Every card has its direct links to the others
let:
  cards: >-
    host.facts.gpu.gpus.map(g, merge(g, {'direct': size(g.links.filter(p, !(g.links[p] in ['PCIE', 'NONE', 'XXXX', '0'])))}))
  # A container may have only some of the cards. With no figure for the model, the cards should at least agree.
  wanted: math.least(host.facts.?model.?links.orValue(commonest(cards.map(g, g.direct))), size(cards) - 1)
when: size(host.facts.gpu.gpus) > 1
expect:
  - that: cards.exists(g, size(g.links) > 0)
    severity: "{{ host.facts.?model.?links.orValue(0) > 0 ? 'unknown' : 'warn' }}"
    say: the tool did not state how the cards are linked
    expected: the link types of --showtopo
    observed: none
    advice: Run the tool with --showtopo, and read the kernel log.
    stop: true
  - each: cards
    as: card
    that: card.direct >= wanted
    device: "{{ card.name }}"
    say: "{{ card.name }} has direct links to {{ card.direct }} cards, not {{ wanted }}"
  - each: cards
    as: card
    that: "!card.access.exists(p, card.access[p] == 'FALSE')"
    severity: warn
    device: "{{ card.name }}"
    say: "{{ card.name }} cannot reach the memory of cards {{ card.access.filter(p, card.access[p] == 'FALSE') }}"
    expected: peer access
    observed: none
    advice: Traffic between them goes through the host. Check large BAR support in the BIOS, ACS and the IOMMU.
show:
  card_links: "cards.map(g, {'card': g.name, 'up': g.direct, 'of': wanted})"
advice: Restart the node so that the links train again. If they stay down, reseat the card with the fewest, or its bridge.
