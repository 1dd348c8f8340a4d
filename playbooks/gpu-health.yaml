# checkrun gpu health. No check here loads a card.
name: GPU health
vars:
  vendors: [nvidia, musa, amd]
  # As many as the PCI bus has.
  gpus_per_node: 0
  tool_paths: [/usr/local/musa/bin, /opt/rocm/bin]
path: ["{{ tool_paths }}", /usr/sbin, /sbin]
stages:
  - id: health
    name: Health
    checks:
      - use: accelerator/find
      - {use: nvidia/lists/health, when: "accelerator.vendor == 'nvidia'", needs: [accelerator]}
      - {use: amd/lists/health, when: "accelerator.vendor == 'amd'", needs: [accelerator]}
      - {use: musa/lists/health, when: "accelerator.vendor == 'musa'", needs: [accelerator]}
      - use: accelerator/count
