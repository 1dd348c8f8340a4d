id: nvidia-fabric
name: The NVSwitch fabric is up
needs: [nvidia-query]
# The manager may run outside systemd, as it does under the GPU operator.
run: |
  for switch in {{ sysroot + '/proc/driver/nvidia-nvswitch/devices' }}/* {{ sysroot + '/dev/nvidia-nvswitch' }}[0-9]*; do
    [ -e "$switch" ] || continue
    if grep -qs nv-fabricmanage {{ sysroot + '/proc' }}/[0-9]*/comm; then echo manager active
    else echo "manager $(systemctl is-active nvidia-fabricmanager 2>/dev/null)"; fi
    break
  done
timeout: 30s
let:
  # Cards state their fabric from Hopper on.
  stating: host.facts.gpu.gpus.filter(g, has(g.fabric.state))
  manager: find_all(stdout, r'^manager (\w*)')
skip_if: size(manager) + size(stating) == 0
expect:
  - each: stating
    as: gpu
    allow_empty: true
    that: >-
      gpu.fabric.state == 'Completed' && gpu.fabric.?status.orValue('') in ['Success', 'NVML_SUCCESS']
        && gpu.fabric.?health.orValue('') != 'Unhealthy' && gpu.fabric.?bandwidth.orValue('') != 'Degraded'
    say: GPU {{ gpu.index }} is not a full member of the fabric
    expected: Completed, Success
    observed: "{{ gpu.fabric.map(key, gpu.fabric[key]) }}"
  - that: manager.all(state, state in ['active', ''])
    say: the node has NVSwitches, and its fabric manager is not running
    expected: active
    observed: "{{ manager }}"
  - that: manager != [''] || size(stating) > 0
    severity: warn
    say: the node has NVSwitches, and its fabric manager cannot be seen from here
    expected: active
    observed: no answer from systemctl
advice: >-
  On the host, run systemctl restart nvidia-fabricmanager and read /var/log/fabricmanager.log. Its version must equal
  the driver's.
