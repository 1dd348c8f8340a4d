description: The settings that all nodes of a job must share, whatever their cards. It follows fleet/identity.
checks:
  - {use: fleet/settings, among: "'job'"}
  - id: same-hyperacc
    name: The nodes have the same HyperAcc settings
    use: fleet/same
    with: {level: "{{ drift_collective }}"}
    params:
      per_node_hyperacc: {type: list, default: [HA_LOG_LEVEL, HA_HOOKS_SILENT, HA_GC_MONITOR, HA_COMPILE_EXPLAIN], description: Globs for those that may differ.}
    among: "'job'"
    same: >-
      to_map(host.facts.hyperacc.filter(n, !per_node_hyperacc.exists(p, glob(n, p)) && host.facts.hyperacc[n].value != '')
        .map(n, [n, host.facts.hyperacc[n].value]))
    what: setting
    advice: Give every node the same HA_* variables. If this one is meant to differ, add it to per_node_hyperacc.
