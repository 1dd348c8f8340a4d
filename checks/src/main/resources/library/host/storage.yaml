id: shared-storage
name: Shared storage is mounted, answers and can be written
needs: [shared-mounts]
params:
  shared_paths: {type: list, default: []}
  storage_timeout: {type: duration, default: 20s}
loop: host_shared.paths
allow_empty: true
# stat -f asks the server, where a plain stat may be answered from the cache. Nothing is written to a bare mount point.
run: |
  root={{ sysroot }} folder={{ sysroot + item }}
  problem=$(stat -f "$folder/." 2>&1) || { echo "problem ${problem##*: }"; exit; }
  real=$(readlink -f "$folder") best=
  while read -r _ point type options _; do
    case $point in *\\040*) point=$(printf '%s\n' "$point" | sed 's/\\040/ /g') ;; esac
    case ${real#"$root"}/ in
      "${point%/}"/*) [ "${#point}" -lt "${#best}" ] || best=$point found="$type ${options%%,*}" ;;
    esac
  done <"$root/proc/mounts"
  case $best:$found in :* | *:autofs* | /:ext[234]* | /:xfs* | /:btrfs* | /:zfs* | /:overlay* | /:tmpfs* | /:rootfs*) echo unmounted; exit ;; esac
  ! {{ item in host_shared.points }} || [ "$best" = "${real#"$root"}" ] || { echo unmounted; exit; }
  echo "mounted $found"
  {{ named }} && [ "${found#* }" = rw ] || exit 0
  probe=$(mktemp "$folder/.checkrun.XXXXXX" 2>&1) || { echo "unwritable ${probe##*: }"; exit; }
  trap 'rm -f "$probe"' EXIT
  trap 'exit 1' TERM
  problem=$(dd if=/dev/zero of="$probe" bs=4096 count=1 conv=fsync 2>&1) || echo "unwritable ${problem#*: }"
timeout: "{{ storage_timeout }}"
let:
  named: item in shared_paths
  problem: find_all(stdout, '^problem (.*)')
expect:
  - that: size(problem) == 0
    severity: "{{ !named && problem == ['Permission denied'] ? 'warn' : 'fail' }}"
    device: "{{ item }}"
    say: "{{ item }} cannot be reached: {{ problem }}"
    expected: an answer from its server
    observed: "{{ problem }}"
    stop: true
  - that: stdout.startsWith('mounted ')
    device: "{{ item }}"
    say: "{{ item }} is not mounted: it is a folder of the disk below"
    expected: a mounted file system
    observed: no mount
    stop: true
  - when: named || item in host_shared.writable
    that: "!stdout.contains(' ro\\n')"
    device: "{{ item }}"
    say: "{{ item }} is mounted read-only"
    expected: rw
    observed: ro
  - that: "!stdout.contains('unwritable ')"
    device: "{{ item }}"
    say: "{{ item }} cannot be written: {{ find_all(stdout, '^unwritable (.*)') }}"
    expected: a file of 4 KiB is written
    observed: "{{ find_all(stdout, '^unwritable (.*)') }}"
advice: Check the storage server and the path to it, then mount the file system again. A write needs this login's permission and quota.
