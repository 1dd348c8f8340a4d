# One figure from ascend-dmi for each chip, against the median.
id: ascend-dmi
params:
  dmi_arguments: {type: list}
  dmi_unit: {type: string}
  ascend_min_copy_gbps: {type: number, default: 2, description: "In GB/s. It catches only a collapse."}
  ascend_slow_fraction: {type: number, default: 0.7, description: A chip under this share of the median fails.}
  ascend_dmi_timeout: {type: duration, default: 15m}
# -d counts the visible chips from 0, and -q answers the question whether to go on.
run: |
  command -v ascend-dmi >/dev/null || exit 0
  device=0
  for npu in {{ host.facts.gpu.gpus.map(g, g.index) }}; do
    echo "== NPU $npu"
    ascend-dmi {{ dmi_arguments }} -d "$device" -q 2>&1 || echo "exit code $?"
    device=$((device + 1))
  done
timeout: "{{ ascend_dmi_timeout }}"
load: true
let:
  # Both tables have five columns, and the figure is the fourth.
  chips: >-
    stdout.split('== NPU ').filter(text, text != '').map(text, {'index': number(find_all(text, r'^(\d+)$')[0]),
      'figures': text.contains(dmi_unit) ? find_all(text, r'^\s*[\d/]+\s+[\d,]+\s+[\d,.]+\s+([\d.]+)[ \t]+\S+\s*$') : [],
      'exit': find_all(text, r'^exit code \d+$')})
  measured: "chips.filter(g, size(g.figures) > 0).map(g, merge(g, {'figure': double(g.figures[0])}))"
  median: measured.map(g, g.figure).sort()[size(measured) / 2]
  least: "math.greatest(dmi_unit == 'GB/s' ? double(ascend_min_copy_gbps) : 0.0, ascend_slow_fraction * median)"
expect:
  - that: size(chips) > 0
    severity: warn
    say: ascend-dmi is not installed, so nothing was measured
    expected: ascend-dmi
    observed: not found
    advice: Install the Ascend toolbox, and add its folder to tool_paths.
    stop: true
  - each: chips
    as: npu
    that: size(npu.exit) == 0
    severity: "{{ npu.exit[0].matches('12[67]') ? 'unknown' : 'fail' }}"
    say: ascend-dmi failed on NPU {{ npu.index }}
    expected: exit code 0
    observed: "{{ npu.exit }}"
  - each: chips.filter(g, size(g.exit) == 0)
    as: npu
    allow_empty: true
    that: size(npu.figures) > 0
    severity: unknown
    say: ascend-dmi gave no readable figure for NPU {{ npu.index }}
    expected: a figure in {{ dmi_unit }}
    observed: none
  - each: measured
    as: npu
    allow_empty: true
    that: npu.figure > 0 && npu.figure >= least
    say: NPU {{ npu.index }} reaches {{ npu.figure }} {{ dmi_unit }}, and the median is {{ median }}
    expected: at least {{ math.round(least) }} {{ dmi_unit }}
    observed: "{{ npu.figure }} {{ dmi_unit }}"
advice: Look at that chip's health, temperature and PCIe link, and at the raw output in the run's record.
