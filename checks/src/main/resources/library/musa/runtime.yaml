id: runtime
name: The runtime states its version and commit
params:
  query_timeout: {type: duration, default: 30s}
argv: [musa_runtime_version]
timeout: "{{ query_timeout }}"
parse: musa_runtime_version
register: runtime
expect:
  - that: has(out.version) && has(out.commit)
    say: musa_runtime_version does not state the runtime's version and commit id
    expected: a version and a commit id
    observed: "{{ out.components.musa_runtime }}"
    stop: true
  - note: MUSA runtime {{ out.version }}, commit {{ out.commit }}
if_unreadable:
  - that: stdout.matches(r'\d+\.\d+') && stdout.matches(r'(?i)commit.*\b[0-9a-f]{7,}\b')
    say: musa_runtime_version prints no version and commit id
    expected: a version and a commit id
    stop: true
  - note: "MUSA runtime: {{ find_all(stdout, r'(?i)^.*(?:version|commit).*$').map(line, line.trim()) }}"
show:
  runtime: "'MUSA ' + out.version"
advice: The MUSA toolkit is missing or damaged. Use the training image, or install the toolkit again.
