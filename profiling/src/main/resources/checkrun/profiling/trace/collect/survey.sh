# shellcheck shell=sh
# Says what this machine can trace with, and describes the given processes, or else those on its cards.

echo "user: $(id -u)"
echo "namespace: $(readlink /proc/self/ns/pid)"
echo "ptrace: $(cat /proc/sys/kernel/yama/ptrace_scope 2>/dev/null)"
echo "py-spy: $(py-spy --version 2>/dev/null)"
echo "bpftrace: $(bpftrace --version 2>/dev/null)"

if [ $# = 0 ]; then
  # Monitors and the driver's daemons hold the cards too, but load no compute library.
  # shellcheck disable=SC2013
  for pid in $(grep -lE '/lib(cuda|amdhip64|galaxyhip|musa|ascendcl)\.so' /proc/[0-9]*/maps 2>/dev/null | cut -d/ -f3); do
    if readlink /proc/"$pid"/fd/* 2>/dev/null | grep -qE '/dev/(nvidia[0-9]|kfd|mtgpu|davinci)' &&
      ! grep -qE '^(nv-hostengine|dcgm-exporter|nvidia-.*)$' "/proc/$pid/comm"; then
      set -- "$@" "$pid"
    fi
  done
fi
echo "chosen: $*"
for pid in $(family "$@" | sort -nu); do describe "$pid"; done
