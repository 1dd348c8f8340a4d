id: nvidia-dcgm
name: DCGM's diagnostics pass
params:
  nvidia_diag_level: {type: integer, default: 3, min: 1}
  nvidia_diag_timeout: {type: duration, default: 60m}
load: true
# It exits badly both for a failed test and when it cannot run any, so the results decide.
run: |
  command -v dcgmi >/dev/null || exit 127
  dcgmi diag -r {{ nvidia_diag_level }} -j || echo "dcgmi exited with $?" >&2
skip_if: rc == 127
timeout: "{{ nvidia_diag_timeout }}"
parse: dcgmi/diag
register: nvidia_diag
let:
  # A test's summary repeats what its cards say.
  results: >-
    out.results.filter(r, size(r.gpus) > 0 || r.message != ''
      || !out.results.exists(o, o.test == r.test && o.status == r.status && size(o.gpus) > 0))
  skipped: results.filter(r, !(r.status in ['pass', 'warn', 'fail'])).map(r, r.test).distinct()
  stressed: results.filter(r, r.status in ['pass', 'warn', 'fail'] && (nvidia_diag_level == 1 || r.category != 'Deployment'))
expect:
  - each: results.filter(r, !(r.test in skipped) || r.status in ['warn', 'fail'])
    as: result
    allow_empty: true
    that: result.status == 'pass' && result.message == ''
    severity: "{{ result.status == 'fail' ? 'fail' : 'warn' }}"
    device: "{{ result.gpus.map(i, 'GPU ' + string(i)) }}"
    say: "DCGM's test {{ result.test }} {{ result.status == 'fail' ? 'failed' : 'warns' }}{{ result.message == '' ? '' : ': ' + result.message }}"
    expected: pass
    observed: "{{ result.status }}"
  - that: "!has(out.error) && (!stderr.contains('dcgmi exited') || results.exists(r, r.status == 'fail'))"
    severity: unknown
    say: "the diagnostics did not finish: {{ out.?error.orValue(stderr.trim()) }}"
    expected: a whole run
    observed: an error
    stop: true
  - that: size(skipped) == 0
    severity: warn
    say: "DCGM skipped these tests, which prove nothing: {{ skipped }}"
    advice: Install the DCGM plugins for this CUDA version, and switch MIG off.
  - each: host.facts.gpu.gpus
    as: gpu
    that: stressed.exists(r, size(r.gpus) == 0 || gpu.index in r.gpus)
    severity: unknown
    say: DCGM ran no hardware test on GPU {{ gpu.index }}
    expected: a result
    observed: none
advice: Check that nv-hostengine runs, and repeat dcgmi diag by hand. Replace a card that fails twice.
