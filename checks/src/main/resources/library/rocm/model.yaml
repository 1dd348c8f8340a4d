id: model
name: The model's links and bandwidth are known
params:
  table: {type: list, description: "Each has a pattern for the name or PCI id and a source, and may have links, busbw and power_w."}
  ask: {type: boolean, default: true, description: Whether an unknown model warns.}
  rocm_links_per_gpu: {type: integer, default: -1, min: -1, description: "The cards that each is directly linked to; -1 takes the table's."}
  rocm_peak_busbw: {type: number, default: 0, min: 0, description: "In GB/s; 0 takes the table's."}
  rocm_peak_bytes: {type: size, default: 8G}
let:
  cards: host.facts.gpu.gpus
  title: cards[0].?model.orValue('an unnamed model')
  rows: table.filter(r, (title + ' ' + cards[0].?device_id.orValue('')).matches(r.pattern))
  row: "size(rows) > 0 ? rows[0] : {}"
  # The published floors are for eight cards.
  floor: "rocm_peak_busbw > 0 ? rocm_peak_busbw : size(cards) == 8 ? row.?busbw.orValue(0) : 0"
  peers: "rocm_links_per_gpu >= 0 ? rocm_links_per_gpu : row.?links.orValue(-1)"
register:
  model: >-
    merge(merge({'source': rocm_peak_busbw > 0 ? 'the variable rocm_peak_busbw' : row.?source.orValue('no source'),
                 'power_w': row.?power_w.orValue(0)}, peers >= 0 ? {'links': peers} : {}),
          floor > 0 ? {'busbw': floor, 'busbw_bytes': rocm_peak_bytes} : {})
expect:
  - that: "!ask || size(rows) > 0 || rocm_links_per_gpu >= 0 && rocm_peak_busbw > 0"
    severity: warn
    say: no link count or bandwidth floor is known for {{ title }}
    expected: a model in the table, or your own values
    observed: "{{ title }}"
  - when: ask && floor == 0
    note: no floor applies to large messages; rocm_peak_busbw sets one
advice: Set rocm_links_per_gpu and rocm_peak_busbw from a node that is known to be good.
