# The command behind the checks of the chips' own RoCE ports. The 310 series has none.
id: ascend-hccn
params:
  hccn_topics: {type: list}
  ascend_roce: {type: boolean, default: true, description: Whether the chips' RoCE ports are in use.}
  query_timeout: {type: duration, default: 30s}
when: ascend_roce && !host.facts.gpu.gpus.all(g, g.?model.orValue('').startsWith('310'))
run: |
  command -v hccn_tool >/dev/null || { echo 'hccn_tool: not found' >&2; exit 127; }
  for npu in {{ host.facts.gpu.gpus.map(g, g.index) }}; do
    echo "== NPU $npu"
    for topic in {{ hccn_topics }}; do hccn_tool -i "$npu" "-$topic" -g 2>&1; done
  done
  true
timeout: "{{ seconds(query_timeout) * 4 }}s"
parse: hccn_tool
