id: nvidia-copy
name: Every card copies to and from the host at speed
params:
  nvidia_min_copy_gbps: {type: number, default: 5, description: "In GB/s. It catches only a collapse."}
  nvidia_copy_share: {type: number, default: 0.7, description: The share of the cards' median that each must reach.}
  nvidia_copy_timeout: {type: duration, default: 5m}
load: true
let:
  directions: "['host_to_device_memcpy_ce', 'device_to_host_memcpy_ce']"
  copies: >-
    out.tests.map(t, t.gpus.map(g, merge(g, {'test': t.name, 'median': t.gpus.map(c, c.gbps).sort()[size(t.gpus) / 2]}))).flatten()
argv: [nvbandwidth, -t, "{{ directions }}"]
env: {CUDA_DEVICE_ORDER: PCI_BUS_ID}
timeout: "{{ nvidia_copy_timeout }}"
parse: nvbandwidth
# It does not come with the driver or the toolkit.
on_unknown: warn
expect:
  - each: host.facts.gpu.gpus
    as: gpu
    that: directions.all(d, copies.exists(c, c.test == d && c.index == gpu.index))
    say: nvbandwidth has no result for GPU {{ gpu.index }} in some direction
    expected: "{{ directions }}"
    observed: "{{ copies.filter(c, c.index == gpu.index).map(c, c.test) }}"
  - each: copies
    as: gpu
    that: gpu.gbps >= math.greatest(nvidia_min_copy_gbps, nvidia_copy_share * gpu.median)
    say: GPU {{ gpu.index }} reaches {{ gpu.gbps }} GB/s in {{ gpu.test }}, where the median is {{ gpu.median }}
metrics:
  copy_gbps: {value: "math.least(copies.map(c, c.gbps))", unit: GB/s}
advice: Check the card's PCIe link and the memory of its NUMA node, then reseat the card.
