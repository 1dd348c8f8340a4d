# The default parts of checkrun preflight, which sets the first six variables from its flags and the command.
name: Gate
import: parts/site
vars:
  check_occupancy: true
  check_consistency: true
  check_environment: true
  nproc_per_node: 0
  entry_script: ""
  job_python: ""
  gpus_per_node: 0
  tool_paths: [/usr/local/musa/bin, /opt/rocm/bin, /opt/hyhal/bin, /opt/dtk/bin, /usr/local/bin, /usr/local/sbin]

stages:
  - id: occupancy
    name: The job's cards are there, and idle
    # The other parts need these facts too.
    warn_only: "!check_occupancy"
    checks:
      - {use: accelerator/find, skip_if: "!check_occupancy && size(chosen) == 0"}
      - id: query
        name: The driver answers
        when: accelerator.vendor == 'musa'
        needs: [accelerator]
        argv: [mthreads-gmi, -q]
        timeout: "{{ query_timeout }}"
        on_timeout: halt
        parse: mthreads-gmi/query
        register: gpu
        expect:
          - {that: "!has(out.error)", say: "mthreads-gmi cannot query the cards: {{ out.message }}"}
        advice: Look at the driver with checkrun gpu health.
      - {use: nvidia/query, when: "accelerator.vendor == 'nvidia'", needs: [accelerator]}
      - {use: amd/query, when: "accelerator.vendor == 'amd'", needs: [accelerator]}
      - {use: hygon/query, when: "accelerator.vendor == 'hygon'", needs: [accelerator]}
      - {use: ascend/query, when: "accelerator.vendor == 'ascend'", needs: [accelerator]}
      - {use: accelerator/job-cards, needs: [accelerator]}
      - {use: musa/idle, when: "check_occupancy && accelerator.vendor == 'musa'", needs: [query], retries: 1}
      - {use: nvidia/idle, when: check_occupancy, needs: [nvidia-query], retries: 1}
      - {use: amd/idle, when: check_occupancy, needs: [amd-query], retries: 1}
      - {use: hygon/idle, when: check_occupancy, needs: [hygon-query], retries: 1}
      - {use: ascend/idle, when: check_occupancy, needs: [ascend-query], retries: 1}

  - id: environment
    name: The job's variables are valid and can take effect
    when: check_environment
    checks:
      - use: environment/read
      - use: environment/network
      - use: environment/lists/variables

  - id: consistency
    name: Like nodes agree
    scope: fleet
    when: check_consistency
    checks:
      - {use: musa/runtime, needs: [query], skip_if: rc == 127, severity: warn, on_unknown: warn}
      - {use: nvidia/runtime, severity: warn, on_unknown: warn}
      - {use: amd/runtime, needs: [amd-query], skip_if: size(versions) == 0}
      - {use: hygon/runtime, needs: [hygon-query], skip_if: size(versions) == 0}
      - {use: ascend/runtime, needs: [ascend-query], skip_if: size(versions) == 0}
      - {use: environment/mtu, when: "!check_environment"}
      - use: fleet/identity
      - {use: fleet/lists/hardware, when: "has(host.facts.gpu) && size(host.facts.gpu.?gpus.orValue([])) > 0"}
      - {use: environment/lists/agreement, when: check_environment}
