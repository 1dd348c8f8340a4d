id: shm
name: /dev/shm has room
needs: [local-disks]
params:
  min_shm_mib: {type: integer, default: 1024, min: 0, description: Free space in /dev/shm.}
expect:
  - that: size(host_shm) > 0
    severity: unknown
    say: /dev/shm is missing, or its size cannot be read
    expected: a mounted /dev/shm
    observed: none
    stop: true
  # A tmpfs without a limit states a size of zero.
  - that: host_shm[0].mib == 0 || host_shm[0].free_mib >= min_shm_mib
    device: /dev/shm
    say: /dev/shm has only {{ int(host_shm[0].free_mib) }} of {{ int(host_shm[0].mib) }} MiB free
    expected: at least {{ min_shm_mib }} MiB
    observed: "{{ int(host_shm[0].free_mib) }} MiB"
advice: Start a container with --ipc=host or a larger --shm-size. On a host, remove what ended jobs left in /dev/shm.
