id: ascend-ports
name: Every chip's RoCE port is up and reaches the network
use: ascend/hccn
with: {hccn_topics: [link, net_health]}
expect:
  - each: out.ports
    as: npu
    that: has(npu.link) && has(npu.net_health)
    severity: unknown
    say: hccn_tool does not state the link and network health of NPU {{ npu.index }}
    expected: link status and net health status
    observed: "{{ npu.said }}"
    advice: hccn_tool needs root, as with -b, and in a container /etc/hccn.conf.
  - each: out.ports.filter(p, has(p.link))
    as: npu
    allow_empty: true
    that: npu.link == 'UP'
    say: the RoCE port of NPU {{ npu.index }} is {{ npu.link }}
    advice: Check the optic, the cable and the switch port. If this node's ports are not in use, pass -e ascend_roce=false.
  # Init means that the port has not probed any address.
  - each: out.ports.filter(p, has(p.net_health) && p.?link.orValue('UP') == 'UP')
    as: npu
    allow_empty: true
    that: npu.net_health == 'Success'
    severity: "{{ npu.net_health == 'Init' ? 'warn' : 'fail' }}"
    say: the network health of NPU {{ npu.index }} is {{ npu.net_health }}
show:
  ports: "out.ports.map(p, {'npu': p.index, ?'link': p.?link, ?'network': p.?net_health})"
advice: Check the port's address, its gateway and the address that it probes, with hccn_tool -i N -g and -ip, -gateway or -netdetect.
