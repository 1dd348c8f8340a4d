# shellcheck shell=sh disable=SC2154
# Part of the launcher: becomes the JVM. In a checkout it first builds the jar, if that is older than its sources.

root=$cr_root
jar=$root/lib/checkrun.jar
[ ! -f "$root/pom.xml" ] || jar=$root/runner/target/checkrun.jar
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
[ ! -x "$root/runtime/bin/java" ] || java=$root/runtime/bin/java
command -v "$java" >/dev/null || fail "it needs Java 17 or later: install it, set JAVA_HOME, or use the tarball that has its own"

is_stale() {
  [ -f "$jar" ] || return 0
  [ -n "$(cd "$root" && find pom.xml ./*/pom.xml ./*/src/main playbooks inventories schemas templates translations lab/node \
    -type f -newer "$jar" 2>/dev/null)" ]
}

build() {
  is_stale || return 0
  echo "checkrun: building $jar" >&2
  log=$(cd "$root" && mvn -B -q -Dmaven.test.skip=true package 2>&1 </dev/null) && return 0
  echo "$log" >&2
  return 1
}

if [ -f "$root/pom.xml" ] && [ -w "$root" ] && is_stale; then
  command -v mvn >/dev/null || fail "building it needs Maven: install mvn"
  # Two first runs at once would otherwise write one jar.
  (
    ! command -v flock >/dev/null || flock 9
    build
  ) 9<"$root/pom.xml" || fail "the build failed"
fi
[ -f "$jar" ] || fail "there is no $jar, and it cannot be built here: run $root/checkrun once as its owner, or install the tarball"

# In an ASCII locale the JVM would lose the non-ASCII characters of arguments and file names.
if [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ]; then
  # A Chinese locale that is not installed still says which language its user reads.
  case ${LC_ALL:-${LC_MESSAGES:-${LANG:-}}} in zh*) export CHECKRUN_LANG="${CHECKRUN_LANG:-zh}" ;; esac
  export LC_ALL=C.UTF-8
fi
# The JVM's own messages must stay out of stdout, which may be JSON.
flags='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -XX:+DisplayVMOutputToStderr -Xlog:disable'
# Most runs last seconds: compile early and cheaply, and generate no classes for reflection.
flags="$flags -XX:CompileThresholdScaling=0.25 -XX:C1MaxInlineSize=12 -Dsun.reflect.inflationThreshold=1000000000"
is_gate() {
  [ "${CHECKRUN_LAUNCHER:-}" = "$PPID" ]
}

# These are the job's own, and may contradict ours.
! is_gate || unset JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS
# Left alone, the heap grows with the machine's memory and not with the run. A user's own sizes could clash with ours.
case ${JAVA_TOOL_OPTIONS:-}${_JAVA_OPTIONS:-}${JDK_JAVA_OPTIONS:-} in
  *-Xm[xsn]* | *HeapSize=* | *HeapFreeRatio=*) ;;
  *) flags="$flags -Xms160m -Xmn24m -XX:MinHeapFreeRatio=20" ;;
esac

# An archive of the classes that the demo loads halves the start-up time. The JVM ignores one that does not suit it,
# and an empty one records that none could be made.
archive=${jar%.jar}.jsa
is_current() {
  [ -n "$(find "$archive" -newer "$jar" 2>/dev/null)" ]
}
# shellcheck disable=SC2086
make_archive() {
  mkdir -p "${archive%/*}" || return 0
  # Making it takes seconds, which a pod that runs one gate would never win back.
  if is_gate && [ ! -e "$archive.wanted" ]; then
    touch "$archive.wanted"
    return 0
  fi
  scratch=$(mktemp -d "$archive.XXXXXX") || return 0
  (cd "$scratch" && "$java" $flags -XX:ArchiveClassesAtExit=new -jar "$jar" play preflight.yaml -i demo.yaml --log-dir .)
  touch "$scratch/new" && mv -f "$scratch/new" "$archive"
  rm -rf "$scratch"
}
if ! is_current; then
  [ -w "${jar%/*}" ] || archive=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/checkrun/$(echo "$jar" | cksum | tr ' ' -).jsa
  is_current || make_archive </dev/null >/dev/null 2>&1
fi
# Naming a missing archive would switch off the JVM's own.
[ -s "$archive" ] || archive=''

# An analysis can last minutes, which pays for the second compiler.
case "${1:-} ${2:-}" in
  'analyze '* | 'trace report') flags="$flags -XX:TieredStopAtLevel=4 -XX:CompileThresholdScaling=1" ;;
esac

# shellcheck disable=SC2086
set -- $flags ${archive:+"-XX:SharedArchiveFile=$archive"} -jar "$jar" "$@"
# The gate's exit code is read by the launcher that waits for it.
! is_gate || exec "$java" "$@"
# A JVM that cannot start exits 1. Finding that out first lets it replace this shell, and so receive the signals.
trouble=$("$java" --dry-run "$@" 2>&1 </dev/null) || fail "Java 17 or later could not start $jar: $trouble"
exec "$java" "$@"
