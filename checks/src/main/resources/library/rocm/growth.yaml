id: growth
name: The cards' error counters did not grow under load
use: rocm/counters
when: has(host.facts.rocm_counters)
params:
  rocm_max_error_growth: {type: integer, default: 100, min: 0, description: "More new corrected errors or replays than this fail, and fewer warn."}
let:
  changes: >-
    host.facts.rocm_counters.map(g, g.counts.map(k, {'name': g.name, 'counter': k, 'before': g.counts[k],
      'after': (cards.filter(c, c.name == g.name && k in c.counts).map(c, c.counts[k]) + [-1])[0]})).flatten()
skip_if: size(changes) == 0
expect:
  - each: changes.filter(c, c.after < c.before).map(c, c.name).distinct()
    as: name
    allow_empty: true
    that: "!changes.exists(c, c.name == name && c.after < c.before)"
    device: "{{ name }}"
    say: the counters of {{ name }} vanished or restarted, so the card was lost or reset
    expected: the same counters as before the load
    observed: fewer or lower ones
  - each: changes
    as: change
    that: change.after <= change.before
    severity: "{{ change.counter.matches(' [ud]e$') || change.after - change.before > rocm_max_error_growth ? 'fail' : 'warn' }}"
    say: "{{ change.name }}: {{ change.counter }} grew by {{ change.after - change.before }} under load"
advice: >-
  umc is the memory, xgmi_wafl the links between cards; ce errors were corrected, ue and de were not. Reseat a card with link
  errors or replays, and replace one with memory errors.
