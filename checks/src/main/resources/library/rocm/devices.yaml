id: devices
name: The compute device and every card's render node are there
params:
  denied: {type: string, default: fail, choices: [fail, warn], description: For a node that this user may not open.}
let:
  cards: host.facts.?gpu.?gpus.orValue([])
  present: find_all(stdout, r'^(?:open|denied) (\S+)$')
  closed: find_all(stdout, r'^denied (\S+)$')
  # Where sysfs does not tie a card to its node, only the numbers can be compared.
  tied: >-
    cards.filter(g, has(g.address)).map(g, {'name': g.name, 'nodes': find_all(stdout, '^card ' + g.address + '/drm/(\\S+)$')})
      .filter(g, size(g.nodes) > 0).map(g, {'name': g.name, 'node': 'dri/' + g.nodes[0]})
  render: present.filter(n, n != 'kfd')
  needed: "['kfd'] + (size(tied) > 0 ? tied.map(g, g.node) : render)"
run: |
  dev={{ sysroot + '/dev/' }} pci={{ sysroot + '/sys/bus/pci/devices/' }}
  for node in "$dev"kfd "$dev"dri/renderD*; do
    if [ -r "$node" ] && [ -w "$node" ]; then echo "open ${node#"$dev"}"; elif [ -e "$node" ]; then echo "denied ${node#"$dev"}"; fi
  done
  for node in "$pci"*/drm/renderD*; do echo "card ${node#"$pci"}"; done
expect:
  - that: "'kfd' in present"
    device: /dev/kfd
    say: /dev/kfd is missing, so no program can use the cards
    expected: /dev/kfd
    observed: none
  - each: tied
    as: card
    allow_empty: true
    that: card.node in present
    say: "{{ card.name }} has no /dev/{{ card.node }}"
    expected: /dev/{{ card.node }}
    observed: none
  - when: size(tied) < math.greatest(size(cards), 1)
    that: size(render) >= math.greatest(size(cards), 1)
    say: /dev/dri has {{ size(render) }} render nodes, too few for the cards
  - that: "!needed.exists(n, n in closed)"
    severity: "{{ denied }}"
    say: this user may not open {{ needed.filter(n, n in closed).map(n, '/dev/' + n) }}
    expected: read and write access
    observed: denied
    advice: Add the job's user to the groups render and video.
advice: Load the driver. A container needs --device /dev/kfd --device /dev/dri.
