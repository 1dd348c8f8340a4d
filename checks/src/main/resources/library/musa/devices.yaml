id: musa-devices
name: Every card has its device node
run: |
  cd {{ sysroot + '/dev' }} && for node in mtgpu.*; do
    if [ -r "$node" ] && [ -w "$node" ]; then echo "open $node"; elif [ -e "$node" ]; then echo "closed $node"; fi
  done
timeout: 30s
let:
  nodes: count(stdout, r' mtgpu\.\d+$')
  closed: find_all(stdout, r'^closed (\S+)$')
expect:
  - that: nodes >= size(host.facts.gpu.gpus)
    say: there are {{ nodes }} /dev/mtgpu.N nodes for {{ size(host.facts.gpu.gpus) }} cards
  - that: size(closed) == 0
    severity: warn
    say: this user may not open {{ closed }}
    advice: The job's user must be in the group that owns them, usually render or video.
advice: Start a container with the mthreads runtime. On the host, load the mtgpu module again.
