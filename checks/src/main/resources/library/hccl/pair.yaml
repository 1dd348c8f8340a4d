# It follows collective/lists/pair, which tries the login.
id: ascend-pair-allreduce
name: All-reduce across the two nodes is correct and has bandwidth
use: hccl/perf
needs: [ascend-idle, peer-login]
with:
  hccl_program: all_reduce_test
  min_busbw: "{{ math.greatest(min_pair_busbw, peer.vars.min_pair_busbw) }}"
  warn_busbw: "{{ math.greatest(warn_pair_busbw, peer.vars.warn_pair_busbw) }}"
  pair:
    first_address: "{{ host.facts.iface.address }}"
    address: "{{ peer.facts.iface.address }}"
    slots: "{{ peer.vars.gpus_per_node }}"
    iface: "{{ peer.vars.iface }}"
    workdir: "{{ peer.workdir }}"
    ssh: "{{ host.facts.peer_ssh }}"
