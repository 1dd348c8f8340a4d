id: rdma-access
name: This user can open the RDMA devices here
when: has(host.facts.rdma_nics)
let:
  verbs: net_settings.verbs
  installed: "!verbs.errors.exists(line, line.matches('ibv_devinfo.*not found'))"
  devices: rdma_nics.map(n, n.device).distinct()
expect:
  - each: devices
    as: device
    that: device in net_settings.opens
    device: "{{ device }}"
    say: "{{ device }} is in sysfs, but its file in /dev/infiniband cannot be opened here"
    expected: a uverbs file that this user may read and write
    observed: none
    advice: Load ib_uverbs. Give a container --device /dev/infiniband, or the RDMA resource of its device plugin.
  - when: installed
    each: devices.filter(d, d in net_settings.opens)
    as: device
    allow_empty: true
    that: verbs.ports.exists(p, p.device == device)
    device: "{{ device }}"
    say: the verbs library cannot use {{ device }}
    expected: the device in ibv_devinfo
    observed: "{{ size(verbs.errors) > 0 ? verbs.errors[0] : verbs.ports.map(p, p.device).join(', ') }}"
  - when: "!installed"
    note: ibv_devinfo is not installed, so only the device files were tried
advice: Install the NIC's provider for libibverbs (ibverbs-providers, or the vendor's), in a version that suits the host's driver.
