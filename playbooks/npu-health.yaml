# checkrun npu health. No check here loads a chip.
name: NPU health
vars:
  vendors: [ascend]
  # As many as the PCI bus has.
  gpus_per_node: 0
  tool_paths: [/usr/local/Ascend/driver/tools, /usr/local/sbin, /usr/local/bin]
  library_paths: [/usr/local/Ascend/driver/lib64/common, /usr/local/Ascend/driver/lib64/driver]
path: ["{{ tool_paths }}", /usr/sbin, /sbin]
library_path: ["{{ library_paths }}"]
stages:
  - id: health
    name: Health
    checks:
      - use: accelerator/find
      - {use: ascend/lists/health, needs: [accelerator]}
      - use: accelerator/count
