id: nvidia-runtime
name: The CUDA driver library is there
needs: [nvidia-query]
register:
  runtime: "{?'version': host.facts.gpu.?cuda}"
expect:
  - that: has(host.facts.gpu.cuda)
    say: nvidia-smi states no CUDA version, so it cannot load libcuda
    expected: a version
    observed: N/A
    stop: true
  - note: driver {{ host.facts.gpu.driver }}, CUDA {{ host.facts.gpu.cuda }}
show:
  runtime: "'CUDA ' + host.facts.gpu.cuda"
advice: Install the driver's compute libraries. A container needs compute among its NVIDIA_DRIVER_CAPABILITIES.
