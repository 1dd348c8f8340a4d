id: bond
name: The bond is up, with all its members
params:
  iface: {type: string, default: bond0}
  bond_loss:
    type: string
    default: fail
    choices: [fail, warn]
    description: What it means when a load-sharing bond has lost half of its members or more. A smaller loss warns.
run: |
  file={{ sysroot + '/proc/net/bonding/' + bond }}
  if [ -e "$file" ]; then cat "$file"; else echo 'not a bond'; fi
timeout: 30s
skip_if: stdout == 'not a bond\n'
parse: bonding
let:
  bond: host.?facts.?iface.?base.orValue(iface)
  lacp: out.mode.contains('802.3ad')
  up: out.members.filter(m, m.mii == 'up')
  aggregator: "has(out.aggregator) ? out.aggregator : commonest(up.map(m, m.aggregator))"
  working: up.filter(m, !lacp || m.aggregator == aggregator)
  halved: size(working) * 2 <= size(out.members) && !out.mode.contains('active-backup')
register:
  # The members that carry no traffic: a standby, or one that this check reports.
  bond_spares: >-
    out.members.filter(m, !(m in working) || m.name != out.?active_member.orValue(m.name)).map(m, m.name)
expect:
  - that: out.mii == 'up' && size(up) > 0
    device: "{{ bond }}"
    say: "{{ bond }} is down, and so are its members {{ out.members.filter(m, m.mii != 'up').map(m, m.name) }}"
    stop: true
  - each: out.members
    as: member
    that: member in working
    severity: "{{ halved ? bond_loss : 'warn' }}"
    say: >-
      {{ bond }} has lost its member {{ member.name }}: {{ size(working) }} of {{ size(out.members) }} carry traffic
    expected: >-
      up{{ lacp ? ', in the active aggregator' : '' }}
    observed: "{{ member.mii != 'up' ? member.mii : 'up, but in aggregator ' + string(member.aggregator) }}"
  - each: host.facts.?iface.?members.orValue([])
    as: name
    allow_empty: true
    that: out.members.exists(m, m.name == name)
    severity: unknown
    say: the bond's status does not cover its member {{ name }}
    expected: an entry for {{ name }}
    observed: "{{ out.members.map(m, m.name) }}"
  - that: out.?partner_mac.orValue('') != '00:00:00:00:00:00'
    device: "{{ bond }}"
    severity: warn
    say: "{{ bond }} has no LACP partner: the switch does not aggregate these ports"
advice: >-
  Check that member's cable and switch port, and the switch's LACP configuration. To train on a bond at reduced
  bandwidth, pass -e bond_loss=warn.
