id: local-disks
name: Local disks have space and inodes
needs: [host-read]
params:
  min_free_percent: {type: number, default: 5, min: 0, description: Of a local disk's space and of its inodes.}
  ample_free_gib: {type: number, default: 100, min: 0, description: "This much space is enough, however large the disk."}
# Not df, which under BusyBox looks at other mounts on its way, and sticks on a dead one.
run: stat -f -c '%S %b %a %c %d %n' {{ sysroot + '/dev/shm' }} {{ points }} || true
timeout: 20s
let:
  # Each is [device, mount point, type, options].
  mounts: find_all(host_text, r'^proc/mounts:(\S+ \S+ \S+ \S+)').map(line, line.split(' '))
  remote: mounts.filter(m, m[2].matches('^(nfs4?|cifs|smb3|lustre|gpfs|beegfs|ceph|wekafs|9p|virtiofs|fuse.*)$')).map(m, m[1])
  local: >-
    mounts.filter(m, m[2].matches('^(ext[234]|xfs|btrfs|zfs|f2fs|overlay)$') && m[3].startsWith('rw')
      && !m[0].matches('^/dev/(loop|rbd|nbd)') && !m[1].matches('^/boot(/|$)|/kubelet/(pods|plugins)/')
      && !remote.exists(r, (m[1] + '/').startsWith(r + '/')))
  # A disk that is mounted in several places counts once.
  points: >-
    local.map(m, m[0]).distinct().map(d, local.filter(m, m[0] == d)[0][1].replace('\\040', ' ').replace('\\134', '\\'))
  measured: >-
    find_all(stdout, r'^\d+ \d+ \d+ \d+ \d+ .+$').map(line, line.split(' ', 6))
      .map(f, {'name': f[5], 'mib': number(f[0]) / 1048576.0 * number(f[1]), 'free_mib': number(f[0]) / 1048576.0 * number(f[2]),
               'inodes': number(f[3]), 'free_inodes': number(f[4])})
  disks: measured.filter(d, d.name in points)
register:
  host_shm: measured.filter(d, d.name == sysroot + '/dev/shm')
expect:
  - that: host_text.contains('proc/mounts:')
    severity: unknown
    say: /proc/mounts cannot be read, so no disk was looked at
    expected: the list of mounts
    observed: none
  - each: points
    as: point
    allow_empty: true
    # A mount in another user's private folder is not ours to fill.
    that: "disks.exists(d, d.name == point) || stderr.contains(point + \"': Permission denied\")"
    severity: unknown
    say: the free space of {{ point }} cannot be read
    expected: an answer from stat -f
    observed: "{{ stderr.trim() }}"
  - each: disks
    as: disk
    allow_empty: true
    that: disk.free_mib * 100 >= disk.mib * min_free_percent || disk.free_mib >= ample_free_gib * 1024
    say: "{{ disk.name }} has only {{ int(disk.free_mib) }} of {{ int(disk.mib) }} MiB free"
    expected: "{{ min_free_percent }}% or {{ ample_free_gib }} GiB free"
    observed: "{{ int(disk.free_mib) }} MiB"
  - each: disks
    as: disk
    allow_empty: true
    that: disk.free_inodes * 100.0 >= disk.inodes * 1.0 * min_free_percent
    say: "{{ disk.name }} has only {{ disk.free_inodes }} of {{ disk.inodes }} inodes free"
    expected: "{{ min_free_percent }}% free"
    observed: "{{ disk.free_inodes }}"
advice: Remove old checkpoints, logs, core dumps and container images. Many small files use up the inodes.
