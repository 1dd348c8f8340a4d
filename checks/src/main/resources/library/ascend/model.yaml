id: ascend-model
name: The chips are of one known model
params:
  ascend_links: {type: integer, default: -1, min: -1, description: "HCCS links of each chip. 0 for none, and -1 for the model's own number."}
  ascend_busbw: {type: number, default: 0, description: "In GB/s. Above 0, the floor for an all-reduce of ascend_busbw_bytes."}
  ascend_busbw_bytes: {type: size, default: 1G}
let:
  # docs/ascend.md has the sources. No bandwidth floor is published.
  models: "[{'name': '^910B[1-4](-1)?$', 'links': 7}, {'name': '^310', 'links': 0}]"
  name: commonest(host.facts.gpu.gpus.map(g, g.model))
  links: "ascend_links >= 0 ? [ascend_links] : models.filter(m, name.matches(m.name)).map(m, m.links)"
register:
  model: >-
    merge(size(links) > 0 ? {'links': links[0]} : {},
          ascend_busbw > 0 ? {'busbw': ascend_busbw, 'busbw_bytes': ascend_busbw_bytes, 'source': 'ascend_busbw'} : {'source': 'docs/ascend.md'})
expect:
  - each: host.facts.gpu.gpus
    as: npu
    that: npu.model == name
    say: NPU {{ npu.index }} is a {{ npu.model }}, unlike the other chips
  - that: size(links) > 0
    severity: warn
    say: the number of HCCS links of a {{ name }} is not known
    expected: a known model, or ascend_links
    observed: "{{ name }}"
    advice: Count the links in npu-smi info -t hccs -i 0 -c 0 on a good node, and pass -e ascend_links=N.
advice: All chips of a node must be of one model. Replace the odd one.
