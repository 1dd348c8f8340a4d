id: kernel-log
name: The kernel log is clean
params:
  rules:
    type: list
    description: Each has a pattern that both grep -E and RE2 read, a severity (fail or warn), say and advice. With lasting, age does not lower it.
  since: {type: number, default: 0, description: "In seconds of uptime. Earlier lines do not count."}
  kernel_log_hours: {type: number, default: 24, description: "An older line only warns, since it may predate a repair."}
# The journal answers where dmesg is for root alone. A log that is empty was cleared or hidden, and proves nothing.
run: |
  read -r uptime _ <{{ sysroot + '/proc/uptime' }} || uptime=0
  echo "checkrun-uptime $uptime"
  log=$(dmesg) && [ -n "$log" ] || log=$(journalctl -k -b -q --no-pager -o short-monotonic 2>/dev/null)
  [ -n "$log" ] || { echo checkrun-unreadable; exit 0; }
  printf '%s\n' "$log" | grep -aE {{ patterns.map(p, ['-e', p]).flatten() }}
  [ $? -le 1 ]
timeout: 30s
let:
  # A check that uses this one may replace it, to take its rules from variables.
  in_force: rules
  patterns: in_force.map(r, r.pattern)
  uptime: number((find_all(stdout, r'^checkrun-uptime (\S+)') + ['0'])[0])
  address: r'\b[0-9a-f]{4}:[0-9a-f]{2}:[0-9a-f]{2}\.[0-7]'
  # Each device has a finding of its own, so that excusing one cannot hide another.
  by_device: >-
    in_force.map(r, merge(r, {'all': find_all(stdout, '^(.*(?:' + r.pattern + ').*)$')})).filter(r, size(r.all) > 0)
      .map(r, merge(r, {'text': r.all.join('\n')}))
      .map(r, find_all(r.text, '^.*?(' + address + ')').distinct().map(a, merge(r, {'all': find_all(r.text, '^(.*' + a + '.*)$')}))
        + [merge(r, {'all': r.all.slice(math.greatest(0, size(r.all) - 2000), size(r.all)).filter(line, !line.matches(address))})])
      .flatten()
  # A line without a stamp counts as new. The last lines of a flood stand for the rest.
  hits: >-
    by_device.map(r, merge(r, {'lines': r.all.slice(math.greatest(0, size(r.all) - 30), size(r.all))
        .map(line, {'text': line, 'at': number((find_all(line, r'^(?:<\d+>)?\[ *(\d+\.\d+)\]') + [string(uptime)])[0])})
        .filter(line, line.at >= since)}))
      .filter(r, size(r.lines) > 0)
      .map(r, merge(r, {'last': r.lines[size(r.lines) - 1]}))
register:
  kernel_log_time: uptime
expect:
  - that: "!stdout.matches('(?m)^checkrun-unreadable$')"
    severity: unknown
    say: the kernel log is empty or cannot be read, so it cannot be called clean
    expected: the output of dmesg
    observed: "{{ stderr.trim() != '' ? stderr.trim() : 'no line' }}"
    advice: Run as root, as with -b or sudo. A container needs --privileged or the SYSLOG capability.
    stop: true
  - each: hits
    as: rule
    allow_empty: true
    that: size(rule.lines) == 0
    severity: "{{ uptime - rule.last.at > kernel_log_hours * 3600 && !has(rule.lasting) ? 'warn' : rule.severity }}"
    device: "{{ find_all(rule.last.text, r'\\b([0-9a-f]{4}:[0-9a-f]{2}:[0-9a-f]{2}\\.[0-7])') }}"
    say: >-
      {{ rule.say }}{{ uptime - rule.last.at > kernel_log_hours * 3600
         ? ', ' + string(int((uptime - rule.last.at) / 3600)) + ' hours ago' : '' }}
    expected: no such line in the kernel log
    observed: "{{ rule.last.text }}"
    advice: "{{ rule.advice }}"
advice: Read the lines around it with dmesg -T.
