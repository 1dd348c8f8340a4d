id: nvidia-kernel-log
name: The kernel log has no Xid or SXid that needs action
use: kernel/log
params:
  nvidia_xid_severity: {type: map, default: {}, description: "Changes to the table, such as 63=fail,13=note."}
  nvidia_xids:
    type: list
    description: >-
      After NVIDIA's Xid catalogue; the severities are ours. Without one, the line's own Fatal or recovery action decides.
    default:
      - {codes: [13, 31, 32], severity: warn, meaning: a fault in a program, action: "It is usually the application's. Suspect the card if it recurs across jobs."}
      - {codes: [43, 45], severity: note, meaning: a stopped or killed program, action: None.}
      - {codes: [48], severity: fail, meaning: a double-bit ECC error, action: "Reset the card, and look at its remapped rows."}
      - {codes: [62], severity: fail, meaning: a halted micro-controller, action: Reset the card.}
      - {codes: [63], severity: warn, meaning: a remapped row or retired page, action: Reset the card if the remap is pending.}
      - {codes: [64], severity: fail, meaning: a failed row remap, action: "Reset the card, and contact the vendor."}
      - {codes: [74], severity: fail, meaning: an NVLink error, action: "Check the links and reset the card. Contact the vendor if it recurs."}
      - {codes: [79], severity: fail, lasting: true, meaning: the card fell off the bus, action: "Restart the node, and inspect the card's seat, power and cooling."}
      - {codes: [92], severity: warn, meaning: many single-bit ECC errors, action: Watch the card's ECC counts.}
      - {codes: [94], severity: warn, meaning: a contained memory error, action: Restart the application.}
      - {codes: [95, 140], severity: fail, meaning: an uncontained memory error, action: Reset the card.}
      - {codes: [109], severity: fail, meaning: a context switch timed out, action: Reset the card.}
      - {codes: [119, 120], severity: fail, meaning: the GSP firmware timed out or failed, action: "Reset the card, or restart the node if nvidia-smi hangs."}
      - {codes: [136, 143, 158], severity: fail, meaning: link training or start-up failed, action: "Reset the card, and contact the vendor."}
      - {codes: [144, 145, 146, 147, 148, 149, 150], meaning: an NVLink 5 error, action: "If fatal, reset the card and check its links. Otherwise watch it."}
      - {codes: [154], meaning: the recovery action changed, action: Do what the line names.}
      - {kind: SXid, meaning: an NVSwitch error, action: "If fatal, reset all cards and switches or restart the node. Otherwise watch it."}
      - {meaning: a code that is not in the table, action: Look it up in NVIDIA's Xid catalogue.}
with:
  rules:
    - {pattern: 'NVRM: .*GPU has fallen off the bus|fallen off the bus and is not responding', severity: fail, lasting: true, say: a card fell off the bus, advice: "Restart the node, and inspect the card's seat, power and cooling."}
    - {pattern: 'NVRM: .*RmInitAdapter failed', severity: fail, say: the driver could not start a card, advice: "Restart the node. If it recurs, reseat or replace the card."}
    # One old container can cause it. If the host's own library is wrong, the query fails.
    - {pattern: 'NVRM: API mismatch', severity: warn, say: a program used a driver library of another version than the kernel module, advice: "Restart the node after a driver upgrade, and keep driver libraries out of images."}
parse: nvidia/xid
let:
  patterns: "rules.map(r, r.pattern) + ['Xid [(]']"
  events: >-
    out.events.filter(e, e.?at.orValue(uptime) >= since)
      .map(e, merge(e, nvidia_xids.filter(x, x.?kind.orValue('Xid') == e.kind && e.code in x.?codes.orValue([e.code]))
        .map(x, {'meaning': x.meaning, 'advice': x.action, 'lasting': has(x.lasting), 'hours': (uptime - e.?at.orValue(uptime)) / 3600,
                 'severity': nvidia_xid_severity[?string(e.code)].orValue(x.?severity.orValue(
                   e.?action.orValue('') == 'None' ? 'note' : has(e.action) || e.?fatal.orValue(false) ? 'fail' : 'warn'))})[0]))
expect:
  - each: events
    as: event
    allow_empty: true
    that: event.severity == 'note'
    severity: "{{ event.severity == 'warn' || event.hours > kernel_log_hours && !event.lasting ? 'warn' : 'fail' }}"
    device: >-
      {{ (host.facts.?gpu.?gpus.orValue([]).filter(g, g.?address.orValue('') == event.address).map(g, 'GPU ' + string(g.index))
          + [event.address])[0] }}
    say: >-
      {{ event.kind + ' ' + string(event.code) + ', ' + event.meaning
         + (event.hours > kernel_log_hours ? ', ' + string(int(event.hours)) + ' hours ago' : '') }}
    expected: no such line in the kernel log
    observed: "{{ event.text }}"
    advice: "{{ event.advice }}"
