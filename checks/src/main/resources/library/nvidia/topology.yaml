id: nvidia-topology
name: Cards reach each other over NVLink, and each has a NIC nearby
needs: [nvidia-model]
params:
  query_timeout: {type: duration, default: 30s}
  nvidia_nic_path:
    type: string
    default: NODE
    choices: [PIX, PXB, PHB, NODE, SYS]
    description: The farthest that a card's nearest NIC may be.
  nvidia_numa_nodes: {type: list, default: [], description: Each card's NUMA node on a good node of this type.}
argv: [nvidia-smi, topo, -m]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: nvidia-smi/topo
let:
  distance: "{'PIX': 1, 'PXB': 2, 'PHB': 3, 'NODE': 4, 'SYS': 5, 'SOC': 5}"
expect:
  - that: "!has(out.error)"
    say: "nvidia-smi cannot show the topology: {{ out.message }}"
    stop: true
  - that: size(out.gpus) == size(host.facts.gpu.gpus) && out.gpus.all(g, g.paths.all(p, p.startsWith('NV') || p in distance))
    severity: unknown
    say: the matrix does not give a path between every two cards
    stop: true
  - when: host.facts.model.full_mesh && host.facts.model.links > 0
    each: out.gpus
    as: gpu
    that: gpu.paths.all(p, p.startsWith('NV'))
    say: GPU {{ gpu.index }} reaches some cards only over PCIe
    expected: NVLink to every card
    observed: "{{ gpu.paths }}"
    advice: Check the fabric manager and the links, then reset the cards.
  - when: size(out.nics) > 0
    each: out.gpus
    as: gpu
    that: gpu.nic_paths.exists(p, distance[p] <= distance[nvidia_nic_path])
    severity: warn
    say: GPU {{ gpu.index }} has no NIC nearby
    expected: "{{ nvidia_nic_path }} or nearer"
    observed: "{{ gpu.nic_paths }}"
  - when: size(nvidia_numa_nodes) > 0
    each: out.gpus
    as: gpu
    that: gpu.numa == number(nvidia_numa_nodes[gpu.index])
    say: GPU {{ gpu.index }} is on NUMA node {{ gpu.numa }}, not {{ nvidia_numa_nodes[gpu.index] }}
advice: Compare the slots of cards and NICs, and the BIOS's NUMA setting, with a good node. In a virtual machine, check its topology.
