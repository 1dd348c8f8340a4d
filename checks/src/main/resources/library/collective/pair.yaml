id: pair-allreduce
name: All-reduce across the two nodes is correct and has bandwidth
use: collective/perf
needs: [peer-login]
# Ascend's test has another command line and output: hccl/pair takes its place.
when: library != 'HCCL' && size(sweep(min_bytes, max_bytes, step_factor)) > 0
params:
  library: {type: string, choices: [MCCL, NCCL, RCCL, HCCL]}
with:
  program: all_reduce_perf
  min_busbw: "{{ math.greatest(min_pair_busbw, peer.vars.min_pair_busbw) }}"
  warn_busbw: "{{ math.greatest(warn_pair_busbw, peer.vars.warn_pair_busbw) }}"
  others:
    - address: "{{ peer.facts.iface.address }}"
      slots: "{{ peer.vars.gpus_per_node }}"
      iface: "{{ peer.vars.iface }}"
      gid_index: "{{ peer.vars.gid_index }}"
      mccl_env: "{{ peer.vars.mccl_env }}"
      nccl_env: "{{ peer.vars.nccl_env }}"
      workdir: "{{ peer.workdir }}"
  agent: "{{ host.facts.peer_ssh }}"
