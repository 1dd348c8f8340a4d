# A feature is on with its own switch or one of its `masters`. An option counts only while its `feature` is on.
id: hyperacc-variables
name: HyperAcc's variables are valid
use: environment/catalogue
with:
  prefix: HA_
  catalogue:
    - {names: [HA_USE_ALL, HA_USE_ALL_HOOKS], type: switch, default: "0"}
    - names: [HA_USE_COMPILE, HA_USE_CHANNELS_LAST, HA_USE_LIGHTNING, HA_USE_DATALOADER, HA_USE_SYNCBN]
      type: switch
      default: "0"
      masters: [HA_USE_ALL, HA_USE_ALL_HOOKS]
    - {names: [HA_USE_GC], type: switch, default: "1", masters: [HA_USE_ALL]}
    - {names: [HA_USE_NUMABIND, HA_USE_THP], type: switch, default: "0", masters: [HA_USE_ALL]}
    # Any backend that PyTorch knows will do.
    - {names: [HA_COMPILE_BACKEND], type: text, values: [inductor, cudagraphs, eager], default: inductor, feature: HA_USE_COMPILE}
    - {names: [HA_COMPILE_MODE], type: choice, values: [default, reduce-overhead, max-autotune], default: default, feature: HA_USE_COMPILE}
    - {names: [HA_COMPILE_FULLGRAPH], type: boolean, default: "false", feature: HA_USE_COMPILE}
    - {names: [HA_COMPILE_DYNAMIC], type: boolean, default: "", feature: HA_USE_COMPILE}
    - {names: [HA_COMPILE_EXPLAIN], type: boolean, default: "0", feature: HA_USE_COMPILE}
    - {names: [HA_COMPILE_MAX_PARALLEL], type: integer, min: 1, default: "2", feature: HA_USE_COMPILE}
    - {names: [HA_COMPILE_DRILLDOWN_THRESHOLD], type: integer, min: 0, default: "1000000000", feature: HA_USE_COMPILE}
    - {names: [HA_GC_MODE], type: choice, values: [reduce_frequency, disable, custom], default: reduce_frequency, feature: HA_USE_GC}
    - {names: [HA_GC_MONITOR], type: boolean, default: "0", feature: HA_USE_GC}
    - {names: [HA_GC_GEN0], type: integer, min: 0, default: "5000", feature: HA_USE_GC}
    - {names: [HA_GC_GEN1, HA_GC_GEN2], type: integer, min: 0, default: "20", feature: HA_USE_GC}
    - {names: [HA_DATALOADER_NO_PIN_MEMORY], type: switch, default: "0", feature: HA_USE_DATALOADER}
    - {names: [HA_DATALOADER_WORKERS], type: integer, default: "16", feature: HA_USE_DATALOADER}
    - {names: [HA_DATALOADER_PREFETCH], type: integer, default: "2", feature: HA_USE_DATALOADER}
    - {names: [HA_HOOKS_LAZY, HA_HOOKS_SILENT], type: boolean, default: "1"}
    - {names: [HA_LOG_LEVEL], type: choice, any_case: true, values: [DEBUG, INFO, WARNING, ERROR, CRITICAL], default: INFO}
    - {names: [HA_SHIFT_COMPARE], type: boolean, default: "0"}
register:
  hyperacc: >-
    to_map(catalogue.map(e, e.names.map(n, {'entry': e, 'name': n, 'given': host.facts.job_env[?n].orValue(''),
        'masters': e.?masters.orValue([]).filter(m, host.facts.job_env[?m].orValue('') == '1')})).flatten()
      .map(s, merge(s, {'value': size(s.masters) > 0 ? '1' : s.given != '' ? s.given : s.entry.default}))
      .map(s, [s.name, {'given': s.given, 'feature': s.entry.?feature.orValue(''),
        'value': s.entry.type != 'boolean' || s.value == '' ? s.value : s.value.lowerAscii() in ['1', 'true'] ? '1' : '0',
        'from': size(s.masters) > 0 && s.given != '1' ? s.masters[0] : s.given != '' ? 'set' : 'default'}]))
