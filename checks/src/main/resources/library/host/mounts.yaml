id: shared-mounts
name: The shared file systems are known
run: cd {{ sysroot + '/' }} && grep -Hs '^[^#]' etc/fstab; grep -Hv ' overlay ' proc/mounts || true
timeout: 20s
params:
  shared_paths: {type: list, default: [], description: Folders on shared storage that a job must be able to write to.}
let:
  # Each is [file:device, mount point, type, options].
  remote: >-
    find_all(stdout, r'^[a-z/]+:[ \t]*[^#\s]+[ \t]+/\S*[ \t]+(?:nfs4?|cifs|smb3|lustre|gpfs|beegfs|ceph|wekafs|(?:fuse\.)?glusterfs|fuse\.(?:juicefs|ceph-fuse))[ \t]+\S+')
      .map(line, {'listed': line.startsWith('etc/'), 'fields': find_all(line.split(':', 2)[1], r'\S+')})
      .map(m, {'listed': m.listed, 'path': m.fields[1].replace('\\040', ' '), 'options': m.fields[3].split(',')})
      .filter(m, !('noauto' in m.options) && !m.path.contains('/kubelet/'))
register:
  host_shared: >-
    {'paths': (shared_paths.map(p, string(p)) + remote.map(m, m.path)).distinct(),
     'points': remote.map(m, m.path), 'writable': remote.filter(m, m.listed && !('ro' in m.options)).map(m, m.path)}
expect:
  - that: stdout.contains('proc/mounts:')
    severity: unknown
    say: /proc/mounts cannot be read
    expected: the list of mounts
    observed: "{{ stderr.trim() }}"
advice: Check that /proc is mounted here.
