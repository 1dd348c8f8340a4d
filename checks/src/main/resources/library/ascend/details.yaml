# The command behind the checks of ECC and HCCS. A chip that does not answer must not hide the others.
id: ascend-details
params:
  npu_topics: {type: list}
  query_timeout: {type: duration, default: 30s}
run: |
  set -- {{ host.facts.gpu.gpus.map(g, [g.index, g.npu, g.chip]).flatten() }}
  while [ $# -gt 0 ]; do
    echo "== NPU $1"
    for topic in {{ npu_topics }}; do npu-smi info -t "$topic" -i "$2" -c "$3" 2>&1; done
    shift 3
  done
timeout: "{{ seconds(query_timeout) * 4 }}s"
on_timeout: halt
parse: npu-smi/details
