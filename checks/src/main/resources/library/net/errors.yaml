id: rdma-errors
name: The load caused no link flaps, bad symbols or lost packets
use: net/counters
params:
  max_symbol_errors: {type: integer, default: 10, min: 0, description: "More symbol or receive errors on a port fail."}
  max_retransmits: {type: integer, default: 100, min: 0, description: "More sequence errors or timeouts on a port fail."}
let:
  before: host.facts.rdma_errors.counts
  meanings: >-
    {'flap': {'limit': 0, 'say': 'lost its link', 'advice': 'Reseat or replace the cable and its optics, and read the log of the switch port.'},
     'signal': {'limit': max_symbol_errors, 'say': 'received damaged data', 'advice': 'Clean or replace the cable and its optics. mlxlink shows the bit error rate.'},
     'loss': {'limit': max_retransmits, 'say': 'lost packets', 'advice': 'Check that PFC, ECN and the traffic class match the switches, and look for drops there.'}}
  known: counters.filter(c, c.file in before)
  changes: "known.map(c, merge(merge(c, meanings[c.kind]), {'growth': c.file in counts ? counts[c.file] - before[c.file] : -1}))"
  few: changes.filter(c, c.growth > 0 && c.growth <= c.limit)
register:
  rdma_errors_after: counts
expect:
  - each: rdma_nics
    as: nic
    that: known.exists(c, c.name == nic.name)
    severity: unknown
    say: "{{ nic.name }} has no error counter that can be read"
    expected: counters in sysfs
    observed: none
  - each: changes
    as: change
    allow_empty: true
    that: change.growth <= change.limit
    say: "{{ change.name }} {{ change.say }} under load: {{ change.counter }} grew by {{ change.growth }}"
    expected: at most {{ change.limit }}
    observed: "{{ change.growth }}"
    advice: "{{ change.advice }}"
  - each: changes.filter(c, c.growth < 0).map(c, c.name).distinct()
    as: name
    allow_empty: true
    that: "!changes.exists(c, c.name == name && c.growth < 0)"
    severity: unknown
    device: "{{ name }}"
    say: the counters of {{ name }} are gone or began again, so their growth is not known
    expected: the counters from before
    observed: none, or lower ones
    advice: The NIC was reset, or something cleared its counters. Read the kernel log, and run again.
  - each: changes.filter(c, has(c.top) && c.growth == 0)
    as: change
    allow_empty: true
    that: before[change.file] != change.top
    severity: unknown
    say: "{{ change.counter }} of {{ change.name }} has stopped at its maximum, so it cannot show new errors"
    expected: under {{ change.top }}
    observed: "{{ change.top }}"
    advice: That port has had many errors. Check its cable, clear the counters with perfquery -R, and run again.
  - when: size(few) > 0
    note: "a few errors: {{ few.map(c, c.name + ' ' + c.counter + ' ' + string(c.growth)) }}"
