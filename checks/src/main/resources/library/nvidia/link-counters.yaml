id: nvidia-link-counters
name: The NVLink error counts are read before the load
needs: [nvidia-nvlink]
params:
  query_timeout: {type: duration, default: 30s}
argv: [nvidia-smi, nvlink, -e]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: nvidia-smi/nvlink-errors
register: nvidia_links_before
expect:
  - that: "!has(out.error)"
    say: "nvidia-smi cannot show the links: {{ out.message }}"
    stop: true
  - each: host.facts.gpu.gpus
    as: gpu
    that: out.gpus.exists(g, g.index == gpu.index && size(g.counters) > 0)
    severity: "{{ host.facts.model.full_mesh ? 'unknown' : 'warn' }}"
    say: GPU {{ gpu.index }} states no NVLink error counts
    expected: counts
    observed: none
advice: Run nvidia-smi nvlink -e by hand, and read the kernel log.
