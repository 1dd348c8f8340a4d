id: host-read
name: The host's limits and settings can be read
# One command for the checks that only judge. It prints PATH:LINE, and touches no mounted disk.
run: |
  cd {{ sysroot + '/' }} || exit
  grep -HsE '^(Max (locked|open)|CapEff|MemTotal|HardwareCorrupted)' proc/self/limits proc/self/status proc/meminfo
  grep -HsvE '^[^ ]+ /[^ ]+ (overlay|nsfs|tmpfs|cgroup2?|proc|squashfs) ' proc/mounts
  cd sys/devices/system 2>/dev/null &&
    grep -Hs . edac/mc/mc*/[uc]e_count cpu/cpu[0-9]*/cpufreq/scaling_governor clocksource/*/current_clocksource
  timeout 3 chronyc -n tracking 2>/dev/null || timeout 3 timedatectl show 2>/dev/null
  true
timeout: 20s
register:
  host_text: stdout
expect:
  - that: stdout.contains('proc/meminfo:') && stdout.contains('proc/self/limits:')
    severity: unknown
    say: /proc/meminfo or /proc/self/limits cannot be read
    expected: both files
    observed: "{{ find_all(stdout, '^(proc/[^:]+):').distinct() }}"
advice: Check that /proc is mounted here.
