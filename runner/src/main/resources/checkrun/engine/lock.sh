# shellcheck shell=sh disable=SC2154
# Takes a node's lock, or renews it; the controller sets lock, owner, holder and lifetime. The lock is a symbolic
# link, which appears together with its content: "OWNER EXPIRY PID-NAMESPACE PID".

namespace=$(readlink /proc/self/ns/pid) || namespace=unknown
while :; do
  now=$(date +%s)
  mine="$owner $((now + lifetime)) $namespace $holder"
  trouble=$(ln -sn "$mine" "$lock" 2>&1) && exit 0
  if ! held=$(readlink "$lock"); then
    # It was released just now, or the folder cannot be written.
    [ -z "${retried:-}" ] || { echo "$trouble" >&2; exit 1; }
    retried=1
    continue
  fi
  retried=''
  set -f
  # shellcheck disable=SC2086
  set -- $held
  if [ "$1" = "$owner" ]; then
    ln -sfn "$mine" "$lock"
    exit
  fi
  case ${2:-x}${4:-x} in *[!0-9]*) echo "$lock is not a lock of checkrun's" >&2; exit 1 ;; esac
  if [ "$2" -lt "$now" ] || { [ "$3" = "$namespace" ] && [ ! -d "/proc/$4" ]; }; then
    # Its owner is gone. A second link lets only one of those waiting remove it.
    if ln -sn "$owner" "$lock.$2" 2>/dev/null; then
      [ "$(readlink "$lock")" != "$held" ] || rm -f "$lock"
      removed=$?
      rm -f "$lock.$2"
      [ "$removed" = 0 ] || exit 1
      continue
    fi
  fi
  [ "${announced:-}" = "$1" ] || echo "waiting for run $1"
  announced=$1
  sleep 0.2 2>/dev/null || sleep 1
done
