# The part that the comparisons of bandwidth share. Whoever uses it adds `of`.
params:
  min_peer_share: {type: number, default: 0.7, min: 0, description: The part of the like nodes' median that a node must reach. 0 compares none.}
  gpus_per_node: {type: integer, default: 8, min: 1}
when: min_peer_share > 0
outlier: host.metrics.busbw
below: "{{ min_peer_share }}"
among: string(gpus_per_node) + ' x ' + host.?facts.?gpu.?gpus.orValue([{}])[0].?model.orValue('cards')
what: the bus bandwidth in GB/s
advice: Look for a card that is throttled or hot, a link that is down or narrow, and settings that differ from the other nodes'.
