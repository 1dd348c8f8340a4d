id: musa-mtlink
name: The MTLinks that these cards have are up
params:
  musa_links: {type: map, default: {MTT S5000: 14, X10000: 14}, description: The links of each model. 0 for none.}
  query_timeout: {type: duration, default: 30s}
argv: [mthreads-gmi, mtlink, -s]
timeout: "{{ query_timeout }}"
on_timeout: halt
ok_codes: [1]
parse: mthreads-gmi/mtlink
let:
  cards: host.facts.gpu.gpus
  # -1 where the model does not tell.
  wanted: number(musa_links[?cards[0].?model.orValue('')].orValue(-1))
  absent: stdout.matches('^Error:.*not available')
# A lone card has nothing to link to.
when: size(cards) > 1 && wanted != 0
skip_if: absent && wanted < 0
expect:
  - that: "!has(out.error)"
    severity: "{{ absent ? 'warn' : 'fail' }}"
    say: "{{ absent ? 'MTLink is not enabled' : 'mthreads-gmi cannot show the links' }}"
    expected: the links' states
    observed: "{{ out.message }}"
    advice: Load the mtgpu module with the option enable_mtlink=1. If these cards are not linked, give their model 0 in musa_links.
    stop: true
  - that: rc == 0
    say: mthreads-gmi mtlink -s exited with {{ rc }}
  - that: wanted > 0 || out.links_up > 0
    severity: warn
    say: no MTLink is up, and it is not known whether these cards should have any
    advice: State the model's number of links in musa_links.
    stop: true
  - each: out.gpus
    as: gpu
    that: gpu.links_down == 0
    say: >-
      GPU {{ gpu.index }} has links down or degraded:
      {{ gpu.links.filter(l, l.state != 'up').map(l, 'link ' + string(l.index) + ' (' + l.text + ')') }}
  - when: wanted > 0
    each: "cards.map(c, {'index': c.index, 'links': sum(out.gpus.filter(g, g.index == c.index).map(g, size(g.links)))})"
    as: gpu
    that: gpu.links >= wanted
    say: GPU {{ gpu.index }} lists {{ gpu.links }} links, not {{ wanted }}
if_unreadable:
  - that: count(stdout, 'LINK DOWN') == 0
    say: "a link is down: {{ find_all(stdout, '^.*LINK DOWN.*$').map(line, line.trim()) }}"
  - that: count(stdout, 'LINK UP') >= math.greatest(1, wanted * size(cards))
    severity: unknown
    say: the links' states cannot be read, and LINK UP appears only {{ count(stdout, 'LINK UP') }} times
show:
  links_up: out.links_up
  card_links: "out.gpus.map(g, {'card': 'GPU ' + string(g.index), 'up': g.links_up, 'of': size(g.links)})"
advice: Look for MTLink messages in the kernel log, and reseat the card or its bridge.
