id: nvidia-slow-card
name: No card multiplies matrices much slower than the median
needs: [nvidia-dcgm]
when: size(host.facts.gpu.gpus) > 1
params:
  nvidia_compute_share: {type: number, default: 0.85, description: The share of the cards' median that each must reach.}
let:
  # The stress tests hold a set rate. Only this one runs flat out.
  rates: >-
    host.facts.nvidia_diag.results.filter(r, r.test.lowerAscii() == 'diagnostic' && has(r.gflops) && size(r.gpus) == 1)
      .map(r, {'index': r.gpus[0], 'gflops': r.gflops})
  median: rates.map(r, r.gflops).sort()[size(rates) / 2]
expect:
  - that: size(rates) == size(host.facts.gpu.gpus)
    severity: warn
    say: DCGM states the speed of only {{ size(rates) }} cards, so a slow one could be missed
    advice: The figures come from the test named diagnostic, at level 3 and above. Some releases of DCGM 4 leave them out.
  - each: rates
    as: gpu
    allow_empty: true
    that: gpu.gflops >= nvidia_compute_share * median
    say: GPU {{ gpu.index }} reaches {{ gpu.gflops }} GFLOPS, where the median is {{ median }}
advice: Look at the card's temperature, power limit and clocks under load. Replace it if they are in order.
