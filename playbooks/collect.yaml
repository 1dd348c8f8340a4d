# checkrun collect. No check here loads a card or writes to the node. docs/collect.md explains it.
name: Configuration
import: parts/baseline
vars:
  # Whether a setting that departs from the baseline fails the host.
  baseline_gate: false
  gpus_per_node: 0
  query_timeout: 30s
  tool_paths: [/usr/local/musa/bin, /opt/rocm/bin, /opt/hyhal/bin, /opt/dtk/bin, /usr/local/bin, /usr/local/sbin]
  library_paths: [/usr/local/musa/lib, /usr/local/Ascend/driver/lib64/common, /usr/local/Ascend/driver/lib64/driver]
path: ["{{ tool_paths }}", /usr/sbin, /sbin]
library_path: ["{{ library_paths }}"]
stages:
  - id: settings
    name: Settings
    # What cannot be read matters only if the baseline asks for it.
    warn_only: "true"
    checks:
      - use: collect/system
      - use: collect/network
      - use: collect/acs
      - use: accelerator/find
      # The cards come last, and a hung query does not halt the host, so the other settings are still judged.
      - id: musa-settings
        name: The driver answers
        when: accelerator.vendor == 'musa'
        argv: [mthreads-gmi, -q]
        timeout: "{{ query_timeout }}"
        parse: mthreads-gmi/query
        register: gpu
        advice: Look at the driver with checkrun gpu health.
      - {use: musa/runtime, skip_if: rc == 127, when: "accelerator.vendor == 'musa'"}
      - {use: amd/query, on_timeout: fail, when: "accelerator.vendor == 'amd'"}
      - {use: amd/runtime, when: "accelerator.vendor == 'amd'"}
      - {use: hygon/query, on_timeout: fail, when: "accelerator.vendor == 'hygon'"}
      - {use: hygon/runtime, when: "accelerator.vendor == 'hygon'"}
      - {use: ascend/query, on_timeout: fail, when: "accelerator.vendor == 'ascend'"}
      - {use: ascend/runtime, when: "accelerator.vendor == 'ascend'"}
      - {use: nvidia/query, on_timeout: fail, when: "accelerator.vendor == 'nvidia'"}
      - {use: nvidia/runtime, when: "accelerator.vendor == 'nvidia'"}
      - use: collect/gpu

  - id: baseline
    name: Baseline
    checks:
      - id: readable
        name: The host could be read
        expect:
          - that: host.shown[?'kernel.release'].orValue('absent') != 'absent'
            severity: unknown
            say: not even the kernel's release could be read
            expected: /proc/sys/kernel/osrelease
            observed: nothing
        advice: Check that /proc is mounted here.
      - use: collect/baseline
