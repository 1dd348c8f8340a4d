# shellcheck shell=sh disable=SC2154,SC2034
# How one command is run. The agent reads this text first, and passes it on to each worker.
# Descriptors 3 and 4 lead to the controller.

exec 3>&1 4>&2 >/dev/null 2>&1
export LC_ALL=C PATH
cr_sh=$(command -v sh) || cr_sh=/bin/sh
cr_setsid='' cr_env='' cr_reopen='' cr_counts='' cr_over='' cr_now=0
# Opened anew, a pipe has flags of its own, so a command that makes it non-blocking cannot harm the next.
if [ -p /proc/self/fd/3 ] && [ -p /proc/self/fd/4 ] && true >>/proc/self/fd/3 && true >>/proc/self/fd/4; then
  cr_reopen=1
fi

cr_say() {
  printf '%s %s\n' "$cr_mark" "$1" >&3
}

cr_say_twice() {
  cr_say "$1"
  printf '%s %s\n' "$cr_mark" "$1" >&4
}

# Sets cr_now, in tenths of a second.
cr_clock() {
  if read -r cr_uptime _ </proc/uptime; then
    cr_uptime=${cr_uptime%?}
    cr_now=$((${cr_uptime%.*} * 10 + ${cr_uptime#*.}))
  else
    cr_now=$((cr_now + 1))
  fi
}

# PID START: whether that process, which began at START, and all that began after it have ended. This settles a short
# command without a search. Ids are given out in turn, and do not come full circle within a second.
cr_all_ended() {
  cr_clock
  [ -n "$cr_counts" ] && [ $((cr_now - $2)) -lt 10 ] && read -r _ _ _ _ cr_last </proc/loadavg || return 1
  [ "$cr_last" -ge "$1" ] && [ "$cr_last" -lt $(($1 + 200)) ] || return 1
  cr_pid=$1
  while [ "$cr_pid" -le "$cr_last" ]; do
    [ ! -e "/proc/$cr_pid" ] || return 1
    cr_pid=$((cr_pid + 1))
  done
  # One that we passed over may have left a child meanwhile.
  read -r _ _ _ _ cr_pid </proc/loadavg && [ "$cr_pid" = "$cr_last" ]
}

# COMMAND: whether it is a program and plain words, with which a shell would do nothing but start it.
cr_is_plain() {
  case $1 in '' | [!A-Za-z/]* | *[!A-Za-z0-9_./:,@%+=\ -]*) return 1 ;; esac
  set -- "${1%% *}"
  case $1 in
    *=*) return 1 ;;
    */*) [ -f "$1" ] && [ -x "$1" ] ;;
    *) ! PATH=/dev/null command -v "$1" && command -v "$1" ;;
  esac
}

# TOKEN EXPORTS COMMAND, in a subshell. A child sh keeps a syntax error from ending this one.
cr_exec() {
  if [ -n "$cr_reopen" ]; then
    exec >>/proc/self/fd/3 2>>/proc/self/fd/4
  else
    exec >&3 2>&4
  fi
  exec 3>&- 4>&-
  # The exports may have any name, ours included.
  set -- "$1" "$2" "$3" "$cr_setsid" "$cr_env" "$cr_sh"
  eval "$2"
  export CHECKRUN_TOKEN="$1"
  [ -n "$4$5" ] || ! cr_is_plain "${3#exec }" >/dev/null 2>&1 || eval "exec ${3#exec }"
  exec ${4:+"$4"} ${5:+"$5" --default-signal} "$6" -c -- "$3" sh
}

# ID EXPORTS COMMAND, in a worker. Unless the command surely left nothing, and was not stopped, the worker ends with
# its code, and the job that runs the worker clears the session and reports.
cr_turn() {
  # A command may signal its own process group.
  trap cr_over=1 HUP INT QUIT TERM USR1 USR2 ALRM
  cr_clock
  cr_began=$cr_now
  [ -z "$cr_over" ] && read -r _ _ _ _ cr_first </proc/loadavg && cr_say_twice "begin $1" || exit
  (cr_exec "$CHECKRUN_TOKEN" "$2" "$3") </dev/null
  cr_code=$?
  [ -z "$cr_over" ] && cr_all_ended $((cr_first + 1)) "$cr_began" || exit "$cr_code"
  cr_say_twice "end $1 exited $cr_code"
  trap - HUP INT QUIT TERM USR1 USR2 ALRM
  [ -z "$cr_over" ] || exit
}
