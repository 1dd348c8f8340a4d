# The part of checkrun preflight that CHECKRUN_PREFLIGHT_HEALTH switches on: the health commands' checks, for any vendor.
name: Health
vars:
  gpus_per_node: 0
  tool_paths:
    [/usr/local/musa/bin, /opt/rocm/bin, /opt/hyhal/bin, /opt/dtk/bin, /usr/local/Ascend/driver/tools, /usr/local/bin, /usr/local/sbin]
path: ["{{ tool_paths }}", /usr/sbin, /sbin]
stages:
  - id: health
    name: Health
    checks:
      - use: accelerator/find
      - {use: nvidia/lists/health, when: "accelerator.vendor == 'nvidia'", needs: [accelerator]}
      - {use: musa/lists/health, when: "accelerator.vendor == 'musa'", needs: [accelerator]}
      - {use: amd/lists/health, when: "accelerator.vendor == 'amd'", needs: [accelerator]}
      - {use: hygon/lists/health, when: "accelerator.vendor == 'hygon'", needs: [accelerator]}
      - {use: ascend/lists/health, when: "accelerator.vendor == 'ascend'", needs: [accelerator]}
      - use: accelerator/count
