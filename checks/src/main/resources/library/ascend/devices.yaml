id: ascend-devices
name: The device nodes are there
run: |
  cd {{ sysroot + '/dev' }} && for node in davinci* devmm_svm hisi_hdc; do
    if [ -r "$node" ] && [ -w "$node" ]; then echo "open $node"; elif [ -e "$node" ]; then echo "closed $node"; fi
  done
timeout: 30s
let:
  nodes: find_all(stdout, r'^\w+ (\S+)$')
  closed: find_all(stdout, r'^closed (\S+)$')
  numbered: count(stdout, r' davinci\d+$')
expect:
  - that: numbered >= size(host.facts.gpu.gpus)
    device: "{{ host.facts.gpu.gpus.filter(g, !('davinci' + string(g.index) in nodes)).map(g, 'NPU ' + string(g.index)) }}"
    say: there are {{ numbered }} /dev/davinciN nodes for {{ size(host.facts.gpu.gpus) }} chips
  - each: "['davinci_manager', 'devmm_svm', 'hisi_hdc']"
    as: node
    that: node in nodes
    device: /dev/{{ node }}
    say: /dev/{{ node }} is missing
    expected: a device node
    observed: none
  - that: size(closed) == 0
    severity: warn
    say: this user may not open {{ closed }}
    advice: The job's user must be in the driver's group, usually HwHiAiUser.
advice: Give a container each of these with --device. On the host, load the driver again.
