id: copy
name: A copy succeeds on every card
params:
  engine: {type: string, choices: [DMA, TDM, CE]}
  gpus_per_node: {type: integer, default: 8, min: 1}
  copy_timeout: {type: duration, default: 5m}
env:
  MUSA_MEMCPY_PATH: "{{ {'DMA': 1, 'TDM': 2, 'CE': 3}[engine] }}"
argv: [muMemcpyTest, -f, 1024, -t, 1024, -s, 1]
timeout: "{{ copy_timeout }}"
load: true
parse: muMemcpyTest
let:
  # How the test words a failure is not known, so any line that may report one counts, but for a count of zero.
  complaints: >-
    find_all(stdout + '\n' + stderr, '^.*(?:FAIL|ERROR).*$')
      .filter(line, count(line, 'FAIL|ERROR') > count(line, r'(FAIL|ERROR)\w*\s*[:=]\s*0\b'))
expect:
  - that: "!has(out.error)"
    say: "the {{ engine }} copy test fails in the driver: {{ out.error }}"
    expected: no error
    observed: "{{ out.error }}"
    stop: true
  - each: lists.range(gpus_per_node)
    as: gpu
    that: gpu in out.succeeded && !(gpu in out.failed)
    say: GPU {{ gpu }} did not pass the {{ engine }} copy
    expected: SUCCESS
    observed: "{{ gpu in out.failed ? 'a failure' : 'no result for this card' }}"
  - &no-complaint
    that: size(complaints) == 0
    say: "the {{ engine }} copy test reports a failure: {{ complaints[0] }}"
    expected: no FAIL or ERROR
    observed: "{{ size(complaints) }}"
if_unreadable:
  - that: count(stdout, r'\bSUCCESS') == gpus_per_node
    say: the {{ engine }} copy test prints SUCCESS {{ count(stdout, r'\bSUCCESS') }} times, not {{ gpus_per_node }}
  - *no-complaint
advice: >-
  Look for a dropped card, faulty GPU memory, or a fault in the copy engine or the driver; the kernel log usually
  says which. Mend this before the links and collectives are judged.
