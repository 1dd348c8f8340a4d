id: nvidia-query
name: The driver answers
params:
  query_timeout: {type: duration, default: 30s}
argv: [nvidia-smi, -q]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: nvidia-smi/query
register: gpu
expect:
  - that: "!has(out.error)"
    device: "{{ out.?address.orValue('') }}"
    say: "nvidia-smi cannot query the cards: {{ out.message }}"
    expected: a report of the cards
    observed: "{{ out.error }}"
    stop: true
  - that: size(out.lost) == 0
    device: "{{ out.lost }}"
    say: nvidia-smi has lost a card
show:
  driver: out.driver
  card_ids: >-
    out.gpus.map(g, {'card': 'GPU ' + string(g.index), ?'model': g.?model, ?'address': g.?address,
      ?'bios': g.?bios, ?'serial': g.?serial, ?'uuid': g.?uuid})
advice: >-
  Read the kernel log. A lost card needs a restart of the node, and so does a library that was upgraded under a loaded
  driver. A container must be started with its GPUs.
