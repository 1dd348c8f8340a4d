# checkrun dcu health. No check here loads a card.
name: DCU health
vars:
  vendors: [hygon]
  # As many as the PCI bus has.
  gpus_per_node: 0
  tool_paths: [/opt/hyhal/bin, /opt/dtk/bin]
path: ["{{ tool_paths }}", /usr/sbin, /sbin]
stages:
  - id: health
    name: Health
    checks:
      - use: accelerator/find
      - {use: hygon/lists/health, when: "accelerator.vendor == 'hygon'", needs: [accelerator]}
      - use: accelerator/count
