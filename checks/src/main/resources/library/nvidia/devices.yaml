id: nvidia-devices
name: This user can open the device nodes
needs: [nvidia-query]
run: |
  for node in nvidiactl nvidia-uvm {{ host.facts.gpu.gpus.map(g, 'nvidia' + string(g.minor)) }}; do
    file={{ sysroot + '/dev/' }}$node
    if [ ! -e "$file" ]; then echo "$node missing"; elif [ ! -r "$file" ] || [ ! -w "$file" ]; then echo "$node closed"; fi
  done
  ! command -v nvidia-modprobe >/dev/null || echo on-demand
expect:
  - each: find_all(stdout, r'^(\S+) (?:missing|closed)$')
    as: node
    allow_empty: true
    that: "!stdout.contains(node + ' ')"
    # CUDA has nvidia-modprobe create this one at first use.
    severity: "{{ node == 'nvidia-uvm' && stdout.contains('nvidia-uvm missing') && stdout.contains('on-demand') ? 'warn' : 'fail' }}"
    say: "/dev/{{ node }} is {{ stdout.contains(node + ' missing') ? 'missing' : 'closed to this user' }}"
    expected: a node to read and write
    observed: none
advice: Run nvidia-modprobe -u -c 0 on the host, check the nodes' permissions, and pass them all to the container.
