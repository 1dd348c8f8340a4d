# yaml-language-server: $schema=playbook.schema.json
name: Site preflight
import: ${it.vendor().playbook()}
vars:
  gpus_per_node: ${it.cards()}
  iface: "${it.iface()}"
  # The built-in floors catch only a collapse. Set these from a node that is known to be good, in GB/s.
  # min_busbw: 100
  # min_pair_busbw: 20

# Your own stages run after the imported ones. 'checkrun explain CHECK' shows how any built-in check is written.
# stages:
#   - id: site
#     name: Site checks
#     checks:
#       - id: datasets
#         name: The datasets are mounted
#         argv: [test, -d, "{{ sysroot }}/datasets"]
#         advice: Mount the shared file system.
