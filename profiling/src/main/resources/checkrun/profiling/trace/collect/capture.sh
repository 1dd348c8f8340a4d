# shellcheck shell=sh disable=SC2154
# Runs the collectors in the work folder. Its settings are put before it: roots, leaders, gpu_targets, seconds,
# hz, side_hz, py_spy, samplers and blocks. It makes the file "ready", waits for "go", collects until the time is up or "stop" appears, and
# makes "done". Whoever started it ends all its processes if it is abandoned.

export TMPDIR="$PWD" BPFTRACE_MAP_KEYS_MAX=65536 BPFTRACE_MAX_MAP_KEYS=65536 BPFTRACE_PERF_RB_PAGES=1024
# shellcheck disable=SC3045
ulimit -c 0
collectors='' asked='' spied=' ' described=' ' spies=0

# NAME COMMAND...: a collector that cannot write more than its share.
collect() {
  name=$1
  shift
  (
    ulimit -f "$blocks"
    exec "$@"
  ) >"$name.out" 2>"$name.err" </dev/null &
  collectors="$collectors $!"
}

# NAME PID RATE OPTION...: without --nonblocking, py-spy stops the process for each sample.
spy() {
  name=$1 target=$2 rate=$3
  shift 3
  date "+%s%N $rate" >"$name.start"
  collect "$name" "$(command -v "$py_spy")" record --pid "$target" --rate "$rate" --duration $((seconds + 2)) \
    --output "$name.data" --nonblocking --threads --nolineno --full-filenames "$@"
}

# One py-spy for each process: a forked child has its parent's thread id, which garbles a timeline of both.
look() {
  # shellcheck disable=SC2086
  for pid in $(family $roots); do
    case $described in *" $pid "*) ;; *) described="$described$pid " && describe "$pid" >>processes ;; esac
    case $spied in *" $pid "*) continue ;; esac
    if [ -n "$samplers" ] && is_python "$pid"; then
      spied="$spied$pid " spies=$((spies + 1))
      case " $leaders " in *" $pid "*) own_hz=$hz ;; *) own_hz=$side_hz ;; esac
      if [ "$spies" -le 128 ]; then spy "stacks.$pid" "$pid" "$own_hz" --format chrometrace --idle; else echo "$pid" >>unsampled; fi
    fi
  done
}

count_threads() {
  echo "at $(date +%s%N)"
  for pid in $described; do grep -H '' /proc/"$pid"/task/*/schedstat /proc/"$pid"/task/*/comm; done
} >>threads 2>/dev/null

alive() {
  for pid; do
    read -r _ state 2>/dev/null <"/proc/$pid/stat" || continue
    case ${state##*) } in Z*) ;; *) return 0 ;; esac
  done
  return 1
}

for program in *.bt; do
  [ -f "$program" ] || continue
  name=${program%.bt}
  set -- bpftrace -B line
  case $name in *.*) set -- "$@" -p "${name#*.}" ;; esac
  # Mounted for bpftrace alone, so that nothing is left mounted.
  [ -d /sys/kernel/tracing/events ] && [ -d /sys/kernel/debug/tracing ] || ! unshare -m true 2>/dev/null ||
    set -- unshare -m sh -c 'mount -t tracefs tracefs /sys/kernel/tracing 2>/dev/null; mount -t debugfs debugfs /sys/kernel/debug 2>/dev/null; exec "$@"' sh "$@"
  collect "$name" "$@" "$program" $$
  attaching="${attaching:-} $name:$!"
done
for each in ${attaching:-}; do
  until grep -q '^clock ' "${each%:*}.out" 2>/dev/null || ! alive "${each#*:}" || [ -e stop ] || [ $((tries = ${tries:-0} + 1)) -gt 600 ]; do
    sleep 0.1
  done
done
: >ready
until [ -e go ] || [ -e stop ]; do sleep 0.02; done

echo checkrun-trace >"/proc/$$/comm"
for target in $gpu_targets; do
  # If the link is there already, the tracer's files are another capture's.
  ln -s "$((seconds + 5)) $((blocks * 512))" "${target#*:}.request" 2>"gpu.${target%:*}.err" || continue
  echo "${target#*:}" >>requests
  asked="$asked $target"
done
look
# The capture is the time between the first count and the last, and samples without a time must fall within it.
count_threads
if [ "$spies" -gt 0 ]; then
  for root in $roots; do
    case $samplers in *active*) spy "active.$root" "$root" "$side_hz" --format raw --subprocesses ;; esac
    case $samplers in *gil*) spy "gil.$root" "$root" "$side_hz" --format raw --subprocesses --gil ;; esac
  done
fi
sleep "$seconds" &
timer=$! ticks=0
# shellcheck disable=SC2086
while alive $timer && alive $roots && [ ! -e stop ]; do
  sleep 0.1
  ticks=$((ticks + 1))
  [ $((ticks % 10)) != 0 ] || ! alive $timer || look
  [ $((ticks % (seconds < 10 ? 10 : seconds))) != 0 ] || count_threads
done
count_threads
kill "$timer" 2>/dev/null

for target in $asked; do rm -f "${target#*:}.request"; done
tries=0
# shellcheck disable=SC2086
while alive $collectors && [ $((tries += 1)) -le 600 ]; do
  # Again now and then, since one that has only just started ignores it.
  [ $((tries % 50)) != 1 ] || kill -INT $collectors 2>/dev/null
  sleep 0.1
done
for target in $asked; do
  events=${target#*:} tries=0
  while [ -f "$events.part" ] && [ $((tries += 1)) -le 50 ]; do sleep 0.1; done
  # The job's user owns it, and may have made it a link.
  for file in "$events.part" "$events.done"; do
    [ ! -f "$file" ] || [ -L "$file" ] || cp -P "$file" "gpu.${target%:*}.data"
  done
  [ ! -L "gpu.${target%:*}.data" ] || rm -f "gpu.${target%:*}.data"
  rm -f "$events.part" "$events.done"
done
rm -f requests
: >'done'
