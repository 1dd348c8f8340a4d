id: rdma-qos
name: RoCE has flow control or congestion control
when: size(settings) > 0
let:
  # Each of these lists is empty where the setting cannot be read.
  nics: >-
    net_settings.qos.map(name, {'name': name, 'text': net_settings.qos[name]}).map(n, merge(n,
      {'pfc': find_all(n.text, r'^\S+ enabled\s+([01](?:\s+[01]){7})').map(row, find_all(row, '[01]')),
       'ecn': find_all(n.text, r'^\S+ ecn (\d=\d)'), 'trust': find_all(n.text, r'trust state: (\w+)'),
       'class': find_all(n.text, r'Global tclass=(\d+)')}))
      .map(n, merge(n, {'lossless': lists.range(8).filter(i, n.pfc.exists(row, row[i] == '1')).map(i, string(i)),
                        'marked': n.ecn.filter(e, e.endsWith('=1')).map(e, e.substring(0, 1)).distinct(),
                        'priority': n.class.map(c, find_all(n.text, r'prio:(\d) dscp:(?:\d+,)*0?' + string(int(c) / 4) + r'\b')).flatten()}))
  settings: >-
    to_map(nics.map(n,
      (size(n.pfc) > 0 ? [[n.name + ' PFC priorities', size(n.lossless) > 0 ? n.lossless.join(',') : 'none']] : [])
      + (size(n.ecn) > 0 ? [[n.name + ' ECN priorities', size(n.marked) > 0 ? n.marked.join(',') : 'none']] : [])
      + n.trust.map(t, [n.name + ' trust', t]) + n.class.map(c, [n.name + ' traffic class', c])).flatten())
register:
  rdma_qos: settings
expect:
  - each: nics
    as: nic
    that: size(nic.pfc) == 0 || size(nic.ecn) == 0 || size(nic.lossless + nic.marked) > 0
    say: "{{ nic.name }} has neither PFC nor ECN, so congestion will drop packets"
    expected: one of them on RoCE's priority
    observed: both off on every priority
  - each: nics.filter(n, size(n.lossless) > 0 && size(n.priority) > 0)
    as: nic
    allow_empty: true
    that: nic.priority[0] in nic.lossless
    say: the traffic class {{ nic.class[0] }} of {{ nic.name }} goes to priority {{ nic.priority[0] }}, which has no PFC
    expected: priority {{ nic.lossless }}
    observed: priority {{ nic.priority[0] }}
advice: Set PFC, ECN and the traffic class as the switches expect them. mlnx_qos's settings do not survive a restart.
