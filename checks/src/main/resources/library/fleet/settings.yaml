id: same-collective-settings
name: Like nodes have the same collective settings
use: fleet/same
with: {level: "{{ drift_collective }}"}
same: host.facts.identity.collective
what: setting
advice: >-
  Look in the inventory, the image's environment and /etc/nccl.conf. If this variable is meant to differ, add it to
  per_node_settings.
