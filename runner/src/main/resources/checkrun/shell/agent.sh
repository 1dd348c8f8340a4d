# shellcheck shell=sh disable=SC2154,SC2317,SC2119,SC2120
# The target's side of the protocol; docs/architecture.md describes it. The controller sets cr_mark, cr_session,
# cr_grace, cr_lease, cr_folder and cr_commands (the text of command.sh), and sends this text to the stdin of a POSIX
# sh, without whole-line comments. The main loop never writes to the controller, since a cut link would block it.
# Descriptors 5 and 6 are the ends of the pipe to the worker.

eval "$cr_commands"
trap '' INT QUIT USR1
# shellcheck disable=SC2034 # Requests spell their line ends with it.
cr_nl='
'
# shellcheck disable=SC2034 # For cr_exec.
cr_setsid=$(command -v setsid)
cr_grep=$(command -v grep)
# A shell starts background commands with SIGINT ignored, and only env can undo that.
cr_env=$(command -v env) && "$cr_env" --default-signal "$cr_sh" -c : || cr_env=''
cr_step=3 cr_ticks=0 cr_heard=0 cr_undos=0
cr_request='' cr_jobs='' cr_adopted='' cr_relay='' cr_ticker='' cr_self=''
for cr_base in "${TMPDIR:-/tmp}" /tmp /var/tmp /dev/shm; do
  case $cr_base in /*) [ -d "$cr_base" ] && [ -w "$cr_base" ] && break ;; esac
done
cr_workdir=${cr_base%/}/$cr_folder

cr_nap() {
  sleep 0.05 || sleep 1
  cr_clock
}

# PID PARENT: whether the process still runs and has that parent, so that a reused id is never signalled.
cr_child_of() {
  [ -d /proc/self ] || { kill -0 "$1"; return; }
  read -r cr_stat <"/proc/$1/stat" || return 1
  # shellcheck disable=SC2086
  set -- "$2" ${cr_stat##*) }
  [ "$2" != Z ] && [ "$3" = "$1" ]
}

# PID TOKENS SESSION: whether the process carries one of the tokens, is in the session, or descends from cr_known.
cr_ours() {
  read -r cr_stat <"/proc/$1/stat" || return 1
  # shellcheck disable=SC2086
  set -- "$1" "$2" "$3" ${cr_stat##*) }
  # A zombie with threads left is a process stuck in a driver, and still counts.
  [ "$4" != Z ] || [ "${21}" -gt 1 ] || return 1
  case "|$cr_known|" in *"|$1|"* | *"|$5|"*) return 0 ;; esac
  [ "$7" != "$3" ] || return 0
  cr_environ=$(tr '\0' ' ' <"/proc/$1/environ")
  for cr_token in $2; do
    case $cr_environ in *"CHECKRUN_TOKEN=$cr_token"*) return 0 ;; esac
  done
  return 1
}

# TOKENS SESSION: prints files of the processes that may be ours. grep only saves time.
cr_candidates() {
  [ -n "$cr_grep" ] || { echo /proc/[0-9]*/stat; return; }
  cr_any=x-x
  for cr_token in $1; do cr_any="$cr_any|$cr_token"; done
  "$cr_grep" -lsE -e "CHECKRUN_TOKEN=($cr_any)" -e "^($cr_known) [(]" -e "[)] . (($cr_known)|[0-9]+ [0-9]+ $2) " \
    /proc/[0-9]*/stat /proc/[0-9]*/environ
}

# TOKENS SESSION: sets cr_live. cr_known only grows, so that orphans are not lost from sight.
cr_find() {
  cr_before=''
  while [ "$cr_before" != "$cr_known" ]; do
    cr_before=$cr_known cr_live=''
    for cr_file in $(cr_candidates "$1" "$2"); do
      cr_pid=${cr_file#/proc/}
      cr_pid=${cr_pid%/*}
      case "$cr_live " in *" $cr_pid "*) continue ;; esac
      cr_ours "$cr_pid" "$1" "$2" || continue
      cr_live="$cr_live $cr_pid"
      case "|$cr_known|" in *"|$cr_pid|"*) ;; *) cr_known="$cr_known|$cr_pid" ;; esac
    done
  done
}

# TOKENS SESSION [PID]: ends the processes, and leaves in cr_live those that outlive SIGKILL.
# shellcheck disable=SC2086
cr_stop() {
  cr_known=${3:-x}
  cr_find "$1" "$2"
  [ -n "$cr_live" ] || return 0
  # SIGKILL with work in flight can wedge a GPU, so it comes only after the grace period.
  kill -TERM $cr_live
  kill -CONT $cr_live
  cr_clock
  cr_until=$((cr_now + cr_grace))
  cr_find "$1" "$2"
  while [ -n "$cr_live" ] && [ "$cr_now" -lt $((cr_until + 30)) ]; do
    [ "$cr_now" -lt "$cr_until" ] || kill -KILL $cr_live
    cr_nap
    cr_find "$1" "$2"
  done
}

# ID TOKEN PREPARATION EXPORTS COMMAND, in a subshell: runs one command to its end. SIGUSR1 stops it.
cr_job() {
  cr_ending=exited cr_code=1 cr_live=''
  trap cr_ending=stopped USR1
  trap : PIPE HUP TERM
  cr_say_twice "begin $1"
  if [ -z "$3" ] || (eval "$3") 2>&4; then
    cr_clock
    cr_began=$cr_now
    cr_exec "$2" "$4" "$5" &
    cr_child=$!
    [ "$cr_ending" = stopped ] || wait "$cr_child"
    cr_code=$?
    trap '' USR1
    if [ "$cr_ending" = stopped ]; then
      cr_say "late $1" &
      # A worker must know before its command does, or it would report the command's answer to SIGTERM as a result.
      kill -URG "$cr_child"
      cr_stop "$2" "$cr_child" "$cr_child"
    else
      # A peer's token may be on processes that began long before this job.
      case $2 in "$cr_session"-*) cr_all_ended "$cr_child" "$cr_began" ;; *) false ;; esac || cr_stop "$2" "$cr_child"
    fi
  else
    cr_ending=unprepared
  fi
  cr_say_twice "end $1 $cr_ending $cr_code$cr_live"
  [ "$cr_ending" = exited ] || exit 124
  exit "$cr_code"
}

# SECONDS: sets cr_due. 0 means no deadline.
cr_deadline() {
  cr_due=0
  [ "$1" = 0 ] || cr_due=$((cr_ticks + $1 + cr_step))
}

# Request. SECONDS, then the arguments of cr_job.
cr_start() {
  cr_deadline "$1"
  shift
  cr_job "$@" </dev/null 5<&- 6>&- &
  cr_jobs="$cr_jobs $1:$!:$cr_due"
}

# A here-document is the only pipe that a shell can make for itself, and in bash it is a file if empty or before 5.1.
cr_open_pipe() {
  command exec 5<<END && [ -p /proc/self/fd/5 ] && command exec 6>>/proc/self/fd/5
:
END
}

# Request. ID TOKEN: starts a job whose command is a worker, or one that ends at once if there can be no worker here.
cr_hire() {
  exec 5<&- 6>&-
  if [ -z "$cr_counts" ] || ! cr_open_pipe; then
    cr_start 0 "$1" "$2" '' '' :
    return
  fi
  printf '%s\n' "$cr_commands" "cr_mark=$cr_mark cr_counts=1; trap cr_over=1 URG" >&6
  cr_job "$1" "$2" '' '' 'exec sh <&5 5<&-' </dev/null 6>&- &
  cr_jobs="$cr_jobs $1:$!:0"
}

# Request. ID SECONDS LINE: gives that worker the line and a new deadline, unless it is being stopped.
cr_pass() {
  cr_rest=''
  for cr_entry in $cr_jobs; do
    cr_due=${cr_entry##*:}
    if [ "${cr_entry%%:*}" = "$1" ] && { [ "$cr_due" = 0 ] || [ "$cr_ticks" -lt "$cr_due" ]; }; then
      printf '%s\n' "$3" >&6
      cr_deadline "$2"
    fi
    cr_rest="$cr_rest ${cr_entry%:*}:$cr_due"
  done
  cr_jobs=$cr_rest
}

# Request. ID: stops that job now.
cr_cancel() {
  cr_rest=''
  for cr_entry in $cr_jobs; do
    case $cr_entry in "$1":*) cr_entry=${cr_entry%:*}:-1 ;; esac
    cr_rest="$cr_rest $cr_entry"
  done
  cr_jobs=$cr_rest
  cr_patrol
}

# Request. EXPORTS COMMAND: runs when the session ends, however it does.
cr_undo() {
  cr_undos=$((cr_undos + 1))
  eval "cr_undo_exports_$cr_undos=\$1 cr_undo_command_$cr_undos=\$2"
}

# Request. TOKEN: a peer's command may start processes here.
cr_adopt() {
  cr_adopted="$cr_adopted $1"
}

# Forgets the jobs that have ended and signals those past their deadline, on every tick in case one was missed.
cr_patrol() {
  cr_rest=''
  for cr_entry in $cr_jobs; do
    cr_due=${cr_entry##*:} cr_pid=${cr_entry#*:}
    cr_pid=${cr_pid%:*}
    cr_child_of "$cr_pid" "$cr_self" || continue
    cr_rest="$cr_rest $cr_entry"
    [ "$cr_due" = 0 ] || [ "$cr_ticks" -lt "$cr_due" ] || kill -USR1 "$cr_pid"
  done
  cr_jobs=$cr_rest
}

# DEADLINE: waits for the jobs to end.
cr_drain() {
  cr_patrol
  while [ -n "$cr_jobs" ] && [ "$cr_now" -lt "$1" ]; do
    cr_nap
    cr_patrol
  done
}

cr_run_undos() {
  while [ "$cr_undos" -gt 0 ]; do
    eval "set -- \"\$cr_undo_exports_$cr_undos\" \"\$cr_undo_command_$cr_undos\""
    cr_job undo "$cr_session-undo" '' "$1" "$2" </dev/null 3>/dev/null 4>/dev/null &
    cr_undoing=$!
    cr_jobs=undo:$cr_undoing:0
    cr_clock
    cr_drain $((cr_now + 200))
    cr_cancel undo
    wait "$cr_undoing" || cr_report="$cr_report undo:$cr_undos:$?"
    cr_undos=$((cr_undos - 1))
  done
}

# Request, and also what a closed pipe, a signal or the end of the lease leads to. With an argument it reports.
cr_finish() {
  trap : HUP TERM PIPE
  exec 5<&- 6>&-
  cr_report=''
  cr_clock
  cr_latest=$((cr_now + cr_grace + 40))
  for cr_open in $cr_jobs; do cr_cancel "${cr_open%%:*}"; done
  ! cr_child_of "$cr_ticker" "$cr_relay" || kill "$cr_ticker"
  [ -z "$cr_adopted" ] || cr_stop "$cr_adopted" x
  cr_drain "$cr_latest"
  # What is left of a job by now is blocked in a write to the controller.
  for cr_open in $cr_jobs; do
    cr_open=${cr_open#*:}
    kill -KILL "${cr_open%:*}"
  done
  cr_run_undos
  cr_grace=0
  cr_stop "$cr_adopted $cr_session-" x
  for cr_pid in $cr_live; do cr_report="$cr_report alive:$cr_pid"; done
  [ ! -d "$cr_workdir" ] || rm -rf "$cr_workdir" || cr_report="$cr_report workdir"
  [ -z "${1:-}" ] || cr_say "bye$cr_report"
  ! cr_child_of "$cr_relay" $$ || kill -KILL "$cr_relay"
  exit 0
}

cr_tick() {
  trap 'kill -KILL $!; wait; exit' TERM
  while :; do
    CHECKRUN_TOKEN=$cr_session-tick sleep $cr_step &
    wait $! && echo tick || exit
  done
}

# Merges the controller's lines with a tick every few seconds. Short lines are written whole, so the two never mix.
cr_listen() {
  read -r cr_self _ </proc/self/stat
  cr_tick 3>&- 4>&- &
  echo "$cr_self $!"
  while IFS= read -r cr_line; do printf '%s\n' "$cr_line"; done
  echo eof
}

cr_serve() {
  trap cr_finish HUP TERM PIPE
  read -r cr_relay cr_ticker
  read -r cr_self _ </proc/self/stat
  read -r cr_node </proc/sys/kernel/hostname
  # The last id in loadavg is of use only if it is current and ours, which under lxcfs or gVisor it is not.
  : &
  read -r _ _ _ _ cr_last </proc/loadavg
  [ "$cr_last" -ge $! ] && [ "$cr_last" -lt $(($! + 200)) ] && cr_counts=1
  printf "$cr_mark %s\\n" "path $PATH" "libraries ${LD_LIBRARY_PATH:-}" "workdir $cr_workdir" "node ${cr_node:-}" \
    "hello ${cr_self:-$$}" >&3
  while IFS= read -r cr_line; do
    case $cr_line in
      tick)
        cr_ticks=$((cr_ticks + cr_step))
        [ $((cr_ticks - cr_heard)) -lt "$cr_lease" ] || break
        cr_patrol
        continue
        ;;
      # A request comes in pieces and runs only at its closing dot, so one that was cut off never does.
      +*) cr_request=$cr_request${cr_line#+} ;;
      .)
        eval "$cr_request"
        cr_request=''
        ;;
      eof) break ;;
    esac
    cr_heard=$cr_ticks
  done
  cr_finish
}

cr_listen | cr_serve
exit 0
