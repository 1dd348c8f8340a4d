# All-reduce on groups of nodes. Import it after a checklist of any vendor but Ascend.
params:
  group_size: {type: string, default: all, description: "A number of nodes from 2 up, or all."}
stages:
  - id: groups
    name: All-reduce in groups
    scope: groups
    size: "{{ group_size }}"
    checks:
      - {id: group-keys, use: ssh/keys, side: all, when: temporary_sshd, needs: [interface]}
      - {id: group-sshd, use: ssh/server, side: all, needs: [group-keys]}
      - {id: group-launcher, use: collective/launcher, needs: [interface]}
      - id: group-allreduce
        name: All-reduce across the group is correct and has bandwidth
        use: collective/perf
        needs: [group-launcher]
        with:
          library: "{{ {'musa': 'MCCL', 'nvidia': 'NCCL'}[?host.?facts.?accelerator.?vendor.orValue('musa')].orValue('RCCL') }}"
          program: all_reduce_perf
          min_busbw: "{{ min_pair_busbw }}"
          warn_busbw: "{{ warn_pair_busbw }}"
          agent: [sh, "{{ workdir }}/launch"]
          others: >-
            {{ group.slice(1, size(group)).map(m, {'address': m.facts.iface.address, 'slots': m.vars.gpus_per_node, 'iface': m.vars.iface,
                 'gid_index': m.vars.gid_index, 'mccl_env': m.vars.mccl_env, 'nccl_env': m.vars.nccl_env, 'workdir': m.workdir}) }}
      - {id: group-outlier, use: collective/pair-outlier, of: group-allreduce}
