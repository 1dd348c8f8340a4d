id: clock
name: The clock is fast to read, and right
needs: [host-read]
params:
  slow_clock_sources: {type: list, default: [hpet, acpi_pm, jiffies, refined-jiffies]}
  max_clock_offset_ms: {type: number, default: 500, min: 0}
let:
  sources: find_all(host_text, r'/current_clocksource:(\S+)')
  offsets: find_all(host_text, r'^System time *:\s*([\d.]+) seconds').map(s, number(s) * 1000)
expect:
  - when: size(sources) > 0
    that: "!(sources[0] in slow_clock_sources)"
    say: the clock source is {{ sources[0] }}, which makes every reading of the time slow
    expected: tsc, or the platform's own counter
    observed: "{{ sources[0] }}"
    advice: The kernel falls back to it when it finds the TSC unstable. Look for 'clocksource' in the kernel log, and restart the node.
  - when: size(offsets) > 0
    that: offsets[0] <= max_clock_offset_ms
    say: the clock is {{ int(offsets[0]) }} ms off
    expected: at most {{ max_clock_offset_ms }} ms
    observed: "{{ int(offsets[0]) }} ms"
  # An unsynchronised chrony states an offset of zero.
  - when: size(offsets) > 0 || host_text.contains('\nNTP=yes')
    that: "!host_text.matches('(?m)^(Leap status *: Not synchronised|NTPSynchronized=no)')"
    severity: warn
    say: the time service runs but is not synchronised, so the clock's offset is not known
    expected: synchronised
    observed: not synchronised
advice: Check that the time service reaches its servers, as with chronyc sources.
