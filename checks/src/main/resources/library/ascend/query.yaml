id: ascend-query
name: The driver answers, and lists every chip
params:
  gpus_per_node: {type: integer, default: 8, min: 0}
  query_timeout: {type: duration, default: 30s}
argv: [npu-smi, info]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: npu-smi/info
register: gpu
let:
  # A container's chips keep the host's numbers, so a gap names a lost chip only when too few are listed.
  absent: >-
    size(out.gpus) >= gpus_per_node ? [] :
    lists.range(gpus_per_node).filter(i, !out.gpus.exists(g, g.index == i)).map(i, 'NPU ' + string(i))
expect:
  - when: gpus_per_node > 0
    that: size(out.gpus) == gpus_per_node
    device: "{{ absent }}"
    say: npu-smi lists {{ size(out.gpus) }} chips, not {{ gpus_per_node }}
    advice: Read the kernel log, then restart the node or reseat the card. gpus_per_node counts chips, and a card may have two.
  - note: "{{ size(out.gpus) }} x {{ out.gpus.map(g, g.?model.orValue('unnamed')).distinct() }}, driver {{ out.?driver.orValue('not stated') }}"
show:
  driver: out.driver
  cards: >-
    out.gpus.map(g, {'npu': g.index, ?'model': g.?model, ?'health': g.?health, ?'temp_c': g.?temperature_c,
                     ?'power_w': g.?power_w, ?'used_mib': g.?used_mib, ?'total_mib': g.?total_mib, ?'address': g.?address})
  card_ids: "out.gpus.map(g, {'card': 'NPU ' + string(g.index), ?'model': g.?model, ?'address': g.?address})"
metrics:
  gpus: {value: size(out.gpus), unit: cards}
advice: >-
  Look at the driver and the kernel log first. A container needs /dev/davinci_manager and the driver's folder, and
  cannot share a chip with another unless it is privileged.
