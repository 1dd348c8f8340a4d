id: nvidia-model
name: The model's link count and bandwidth floor are known
needs: [nvidia-query]
params:
  gpus_per_node: {type: integer, default: 8, min: 0}
  nvidia_links: {type: integer, default: -1, min: -1, description: "Active NVLinks on each card. -1 takes the table's."}
  nvidia_busbw: {type: number, default: 0, min: 0, description: "The all-reduce floor in GB/s. 0 takes the table's."}
  nvidia_busbw_bytes: {type: size, default: 8G, description: The message size for nvidia_busbw.}
  nvidia_models:
    type: list
    description: The first entry whose pattern matches the product name applies. Floors are for eight cards.
    default:
      - {pattern: V100-SXM2-32GB, links: 6, partial_mesh: true, busbw: 110, busbw_bytes: 8G, source: Azure/azurehpc-health-checks}
      - {pattern: V100-SXM2, links: 6, partial_mesh: true, source: NVIDIA's data sheet}
      - {pattern: A100-SXM, links: 12, link_gbps: 25, busbw: 228, busbw_bytes: 8G, source: Azure/azurehpc-health-checks}
      - {pattern: A800-SXM, links: 8, source: a published topology}
      - {pattern: H100 80GB HBM3, links: 18, link_gbps: 26.562, busbw: 460, busbw_bytes: 16G, source: Azure/azurehpc-health-checks}
      - {pattern: H100 PCIe, links: 12, link_gbps: 26.562, bridged: true, source: a published link listing}
      - {pattern: ' H200$', links: 18, link_gbps: 26.562, busbw: 431, busbw_bytes: 16G, source: Azure/azurehpc-health-checks}
      - {pattern: ' H800$', links: 8, link_gbps: 26.562, source: a published link listing}
      - {pattern: ' B200$', links: 18, link_gbps: 53.125, busbw: 440, busbw_bytes: 16G, source: oracle-quickstart/oci-hpc}
      - {pattern: ' B300', busbw: 800, busbw_bytes: 16G, source: oracle-quickstart/oci-hpc}
      - {pattern: ' T4$', links: 0, pcie_width: 8, source: NVIDIA's data sheet}
      - {pattern: 'V100S?-PCIE| (A10|L4|L40S?|RTX 4090)$', links: 0, source: NVIDIA's data sheet}
let:
  product: commonest(host.facts.gpu.gpus.map(g, g.model))
  entry: "(nvidia_models.filter(m, product.matches(m.pattern)) + [{'source': 'none'}])[0]"
  known: >-
    merge(merge({'source': entry.source, ?'links': entry.?links, ?'link_gbps': entry.?link_gbps, ?'pcie_width': entry.?pcie_width,
                 'bridged': nvidia_links < 0 && entry.?bridged.orValue(false),
                 'full_mesh': has(entry.links) && !entry.?bridged.orValue(false) && !entry.?partial_mesh.orValue(false)},
      nvidia_links >= 0 ? {'links': nvidia_links} : {}),
      nvidia_busbw > 0 ? {'busbw': nvidia_busbw, 'busbw_bytes': nvidia_busbw_bytes, 'source': 'nvidia_busbw'}
        : size(host.facts.gpu.gpus) == 8 ? {?'busbw': entry.?busbw, ?'busbw_bytes': entry.?busbw_bytes} : {})
register: {model: known}
expect:
  - that: has(known.links)
    severity: warn
    say: the number of NVLinks is not known for {{ product }}
    expected: a value for nvidia_links
    observed: none
  - that: has(known.busbw) || gpus_per_node <= 1
    severity: warn
    say: no all-reduce floor is known for {{ gpus_per_node }} x {{ product }}
    expected: a value for nvidia_busbw
    observed: none
advice: Take the values from a node known to be good, and set nvidia_links (0 without NVLink) and nvidia_busbw.
