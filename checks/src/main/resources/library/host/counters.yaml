id: host-counters
name: The host's memory error counters are noted
run: |
  cd {{ sysroot + '/' }} && read -r uptime _ <proc/uptime && echo "uptime $uptime" || exit 0
  grep -Hs . sys/devices/system/edac/mc/mc*/[uc]e_count
  true
timeout: 20s
let:
  counters: >-
    find_all(stdout, r'/(mc\d+/[uc]e_count:\d+)$').map(c, {'name': c.split(':')[0], 'errors': number(c.split(':')[1])})
expect:
  - that: stdout.startsWith('uptime ')
    severity: unknown
    say: /proc/uptime cannot be read
    expected: the time since boot
    observed: "{{ stderr.trim() }}"
    stop: true
advice: Check that /proc is mounted here.
