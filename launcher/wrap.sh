# shellcheck shell=sh disable=SC2154
# Part of the launcher: runs the gate in a JVM that ends, and then becomes the user's command. It returns if there is no
# command to launch. Names begin with cr_, since a variable that the user exported would otherwise be overwritten.

cr_launch=100

# NAME: 0 if execvp would run it, and otherwise the shell's 127 or 126. `command -v` would count built-ins.
cr_locate() {
  case $1 in
    */*) [ -e "$1" ] || return 127; [ -f "$1" ] && [ -x "$1" ] || return 126; return 0 ;;
  esac
  cr_code=127 cr_rest=${PATH:-/bin:/usr/bin}:
  while [ -n "$1" ] && [ -n "$cr_rest" ]; do
    cr_file=${cr_rest%%:*} cr_rest=${cr_rest#*:}
    cr_file=${cr_file:-.}/$1
    if [ -f "$cr_file" ]; then
      [ ! -x "$cr_file" ] || return 0
      cr_code=126
    fi
  done
  return $cr_code
}

# Prints the arguments with which env undoes what this shell did to the environment: it drops names like a.b, and adds
# PWD and others. Only those pass through a command line. bash changes _ and SHLVL again as it starts a program.
cr_repairs() {
  { od -An -v -tu1 /proc/$$/environ && echo 256 && od -An -v -tu1 /proc/self/environ; } | LC_ALL=C awk '
    function quoted(text,  parts, count, i, out) {
      count = split(text, parts, "\047")
      for (i = 1; i <= count; i++) out = out (i > 1 ? "\047\\\047\047" : "") parts[i]
      return " \047" out "\047"
    }
    BEGIN { for (i = 1; i < 256; i++) letter[i] = sprintf("%c", i) }
    {
      chunk = ""
      for (i = 1; i <= NF; i++) {
        if ($i == 256) later = 1
        else if ($i != 0) chunk = chunk letter[$i]
        else {
          entry = entry chunk
          name = substr(entry, 1, index(entry, "=") - 1)
          if (name != "" && later) now[name] = entry
          else if (name != "" && !(name in was)) was[name] = entry
          entry = chunk = ""
        }
      }
      entry = entry chunk
    }
    END {
      if (!later) exit 1
      now["_"] = now["SHLVL"] = ""
      for (name in now) if (!(name in was)) printf " -u%s", quoted(name)
      printf " --"
      for (name in was) if (!(name in now) || now[name] != was[name]) printf "%s", quoted(was[name])
    }'
}

# Prints env's flag for the signals that were blocked at the start; dash unblocks them when it waits for a child.
cr_blocking() {
  case $cr_blocked in *[!0]*) env --block-signal=1 true || return 0 ;; *) return 0 ;; esac
  cr_number=0 cr_rest=$cr_blocked
  while [ -n "$cr_rest" ]; do
    cr_digit=${cr_rest#"${cr_rest%?}"} cr_rest=${cr_rest%?}
    for cr_bit in 1 2 4 8; do
      cr_number=$((cr_number + 1))
      # The C library keeps 32 and 33 for itself.
      [ $((0x$cr_digit & cr_bit)) = 0 ] || [ $((cr_number / 2)) = 16 ] || printf ' --block-signal=%s' $cr_number
    done
  done
}

cr_become() {
  cr_words=$(cr_repairs 2>/dev/null) || exec "$@"
  # env would take such a name for a variable.
  case $1 in *=*) set -- nice -n 0 "$@" ;; esac
  eval "exec env $(cr_blocking 2>/dev/null) $cr_words \"\$@\""
}

# ARGUMENT...: sets cr_code to the gate's exit code. It runs in the background so that a signal can be passed on at once.
cr_gate() {
  cr_signal='' cr_child=''
  for cr_number in 1 2 15; do
    # shellcheck disable=SC2064
    trap "cr_signal=$cr_number; kill -TERM \$cr_child 2>/dev/null" $cr_number
  done
  CHECKRUN_LAUNCHER=$$ /bin/sh "$cr_self" preflight "$@" </dev/null >&2 &
  cr_child=$!
  [ -z "$cr_signal" ] || kill -TERM $cr_child
  wait $cr_child
  cr_code=$?
  while [ -n "$cr_signal" ] && kill -0 $cr_child 2>/dev/null; do wait $cr_child; done
  trap - 1 2 15
  [ -n "$cr_signal" ] || return 0
  kill -"$cr_signal" $$
  # Process 1 of a container does not die of that.
  exit $((128 + cr_signal))
}

# FORM ARGUMENT...: the form is explicit or implicit.
cr_wrap() {
  cr_form=$1 cr_flags=0 cr_value=''
  shift
  for cr_word; do
    case $cr_value:$cr_word in
      expected:*) cr_value='' ;;
      :--) cr_flags=$((cr_flags + 1)); break ;;
      :--batch[_-]detect | :-h | :--help | :-V | :--version) return 0 ;;
      :--log-dir | :--timeout | :--playbook | :--meeting-port | :-e | :-ve | :--extra-vars) cr_value=expected ;;
      :-*) ;;
      *) break ;;
    esac
    cr_flags=$((cr_flags + 1))
  done
  [ $# -gt $cr_flags ] || return 0
  eval "cr_word=\${$((cr_flags + 1))}"
  cr_locate "$cr_word"
  cr_code=$?
  if [ $cr_code != 0 ]; then
    # It may be a mistyped subcommand, for which the JVM has a suggestion.
    [ "$cr_form:$cr_code" != implicit:127 ] || return 0
    [ $cr_code = 127 ] && cr_value='command not found' || cr_value='it cannot be run'
    printf 'checkrun: %s: %s\n' "$cr_word" "$cr_value" >&2
    exit $cr_code
  fi
  cr_gate "$@"
  if [ $cr_code != $cr_launch ]; then
    case ${CHECKRUN_PREFLIGHT_MODE:-${HYPER_TRACE_PREFLIGHT_MODE:-}}:$cr_code in
      [Ww][Aa][Rr][Nn]:*) echo "checkrun: the gate itself ended with $cr_code; launching all the same, since the mode is warn" >&2 ;;
      *:2 | *:78) exit $cr_code ;;
      *) exit 4 ;;
    esac
  fi
  shift $cr_flags
  cr_become "$@"
}
