# shellcheck shell=sh
# Goes before survey.sh and capture.sh.

children() {
  if [ -e "/proc/$1/task/$1/children" ]; then
    cat /proc/"$1"/task/*/children
  else
    grep -l "^PPid:[[:space:]]*$1\$" /proc/[0-9]*/status | cut -d/ -f3
  fi 2>/dev/null
}

# The processes and all below them, parents first.
family() {
  for member; do
    echo "$member"
    # shellcheck disable=SC2046
    family $(children "$member")
  done
}

is_python() {
  grep -qE '/(lib)?python[0-9.]*[a-z]?(\.so[0-9.]*)?( \(deleted\))?$' "/proc/$1/maps" 2>/dev/null
}

describe() {
  [ -r "/proc/$1/status" ] || return 0
  echo "process $1"
  grep -E '^(Tgid|PPid|NSpid|State|Cpus_allowed_list):' "/proc/$1/status"
  printf 'command: %s\n' "$(tr '\0\n' '  ' <"/proc/$1/cmdline" | cut -c1-300)"
  tr '\0\n' '\n ' <"/proc/$1/environ" | grep -E '^(RANK|OMPI_COMM_WORLD_RANK|SLURM_PROCID)=' | tr '=' ':'
  grep -oE '/.*/((lib)?python[0-9.]*[a-z]?|libcudart[^/]*|libamdhip64|libgalaxyhip|libmusart|libcheckrun_[a-z]*)(\.so[0-9.]*)?$' "/proc/$1/maps" |
    sort -u | while IFS= read -r file; do printf 'maps: %s\n' "$file"; done
} 2>/dev/null
