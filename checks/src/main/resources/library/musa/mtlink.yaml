id: mtlink
name: Every MTLink is up
params:
  gpus_per_node: {type: integer, default: 8, min: 1}
  links_per_gpu: {type: integer, default: 14, min: 0, description: 0 for cards without MTLink.}
  min_links_up:
    type: integer
    default: 0
    description: Above 0, this many links up in the node and no LINK DOWN are enough. The vendor's checklist has 100.
  query_timeout: {type: duration, default: 30s}
when: links_per_gpu > 0
argv: [mthreads-gmi, mtlink, -s]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: mthreads-gmi/mtlink
let:
  strict: min_links_up <= 0
  ups: count(stdout, 'LINK UP')
expect:
  - that: out.?error.orValue('') != 'not-available'
    say: MTLink not enabled, or not supported by these cards
    expected: "{{ gpus_per_node * links_per_gpu }} links up"
    observed: "{{ out.message }}"
    advice: >-
      Load the mtgpu module with the option enable_mtlink=1. If these cards have no MTLink, pass -e links_per_gpu=0.
    stop: true
  - that: "!has(out.error)"
    say: "mthreads-gmi cannot show the links: {{ out.message }}"
    expected: "{{ gpus_per_node * links_per_gpu }} links up"
    observed: "{{ out.message }}"
    stop: true
  - each: lists.range(gpus_per_node)
    as: gpu
    that: out.gpus.exists(g, g.index == gpu)
    say: GPU {{ gpu }} is missing from the list of links
    expected: "{{ links_per_gpu }} links up"
    observed: none
  - each: out.gpus
    as: gpu
    that: gpu.links_down == 0
    severity: "{{ strict || gpu.links.exists(l, l.state == 'down') ? 'fail' : 'warn' }}"
    say: >-
      GPU {{ gpu.index }} has {{ gpu.links_down }} {{ gpu.links_down == 1 ? 'link' : 'links' }} down or degraded:
      {{ gpu.links.filter(l, l.state != 'up').map(l, 'link ' + string(l.index) + ' (' + l.text + ')') }}
  - each: out.gpus
    as: gpu
    that: size(gpu.links) >= links_per_gpu
    severity: "{{ strict ? 'fail' : 'warn' }}"
    say: GPU {{ gpu.index }} lists {{ size(gpu.links) }} links, not {{ links_per_gpu }}
  - when: "!strict"
    that: out.links_up >= min_links_up
    say: only {{ out.links_up }} links are up
if_unreadable:
  - that: "strict ? ups == gpus_per_node * links_per_gpu : ups >= min_links_up"
    say: mthreads-gmi prints LINK UP {{ ups }} times
  - that: count(stdout, 'LINK DOWN') == 0
    say: "a link is down: {{ find_all(stdout, '^.*LINK DOWN.*$').map(line, line.trim()) }}"
show:
  card_links: "out.gpus.map(g, {'card': 'GPU ' + string(g.index), 'up': g.links_up, 'of': math.greatest(links_per_gpu, size(g.links))})"
metrics:
  links_up: {value: out.links_up, unit: links}
advice: >-
  The interconnect inside the node is broken. Look for MTLink messages in the kernel log, reseat the card or its
  bridge, then run this stage again.
