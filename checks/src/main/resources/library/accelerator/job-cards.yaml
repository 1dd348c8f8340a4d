id: job-cards
name: The job has the cards that it needs
params:
  nproc_per_node: {type: integer, default: 0, min: 0, description: 0 if it is not known.}
when: has(host.facts.gpu) && has(host.facts.gpu.gpus)
run: env | grep '^[A-Z_]*_VISIBLE_DEVICES=' || true
timeout: 30s
let:
  given: to_map(find_all(stdout, r'^(\w+=.*)').map(line, line.split('=', 2)))
  rocm: "[['ROCR_VISIBLE_DEVICES'], ['HIP_VISIBLE_DEVICES', 'CUDA_VISIBLE_DEVICES']]"
  # Of each group the first that is set counts, and the second group picks among the first's cards.
  names: >-
    {'nvidia': [['CUDA_VISIBLE_DEVICES']], 'musa': [['MUSA_VISIBLE_DEVICES']], 'amd': rocm, 'hygon': rocm,
     'ascend': [['ASCEND_RT_VISIBLE_DEVICES']]}[host.facts.accelerator.vendor]
      .map(group, group.filter(name, name in given)).filter(group, size(group) > 0).map(group, group[0])
  entries: names.map(name, given[name].split(',').map(entry, entry.trim()))
  cards: host.facts.gpu.gpus
  # A MIG instance, or a UUID where the tool states none, cannot be placed, and all cards are then judged.
  placed: >-
    !entries.flatten().exists(e, e == 'all' || e.startsWith('MIG-') || e.startsWith('GPU-') && !cards.all(g, has(g.uuid)))
  picks: >-
    entries.map(group, group.map(e, e.matches(r'^\d{1,6}$') ? int(e) :
      (lists.range(size(cards)).filter(i, e.startsWith('GPU-') && cards[i].?uuid.orValue('').replace('GPU-', '').replace('0x', '').startsWith(e.substring(4))) + [-1])[0]))
  # The runtime stops at the first entry that names no card.
  outer: >-
    size(picks) == 0 ? lists.range(size(cards)) :
    picks[0].slice(0, (lists.range(size(picks[0])).filter(i, picks[0][i] < 0 || picks[0][i] >= size(cards)) + [size(picks[0])])[0]).distinct()
  inner: >-
    size(picks) < 2 ? outer :
    picks[1].slice(0, (lists.range(size(picks[1])).filter(i, picks[1][i] < 0 || picks[1][i] >= size(outer)) + [size(picks[1])])[0]).map(i, outer[i]).distinct()
  usable: "placed ? size(inner) : 'all' in entries.flatten() ? size(cards) : size(entries[size(entries) - 1])"
  others: >-
    lists.range(size(cards)).filter(i, placed && !(i in inner)).map(i, cards[i])
      .map(g, ['GPU', 'DCU', 'NPU'].map(label, label + ' ' + string(g.index))
                + (has(g.address) ? [g.address, g.address.split('.')[0]] : [])).flatten()
  setting: names.map(name, name + '=' + given[name]).join(' ')
register:
  other_cards: others
show:
  other_cards: others
expect:
  - that: usable >= math.greatest(1, nproc_per_node)
    say: >-
      the job needs {{ math.greatest(1, nproc_per_node) }} {{ nproc_per_node > 1 ? 'cards' : 'card' }}, but this node gives it {{ usable }}{{
      size(names) > 0 ? ' of ' + string(size(cards)) + ', with ' + setting : '' }}
  - when: "!placed && !('all' in entries.flatten())"
    note: "{{ setting }} does not say which cards those are, so all were judged"
advice: Look for a lost card with checkrun gpu health, and compare --nproc_per_node with the cards that the job was given.
