id: nvme
name: Every NVMe drive is there and live
params:
  nvme_drives: {type: integer, default: 0, min: 0, description: 0 does not compare.}
run: |
  cd {{ sysroot + '/sys' }} || exit 0
  for drive in class/nvme/nvme*; do
    read -r transport <"$drive/transport" && read -r state <"$drive/state" && echo "$transport ${drive##*/} $state"
  done 2>/dev/null
  for class in $(grep -ls 0x010802 bus/pci/devices/*/class); do
    [ -e "${class%/*}/driver" ] || echo "driverless ${class%/*}"
  done
timeout: 20s
skip_if: stdout == '' && nvme_drives == 0
let:
  drives: "find_all(stdout, r'^pcie (\\S+ \\S+)').map(d, {'name': d.split(' ')[0], 'state': d.split(' ')[1]})"
expect:
  - that: size(drives) >= nvme_drives
    say: the node has {{ size(drives) }} NVMe drives, not {{ nvme_drives }}
  - each: drives
    as: drive
    allow_empty: true
    that: drive.state == 'live'
    say: "{{ drive.name }} is {{ drive.state }}"
  - each: find_all(stdout, r'^driverless .*/(\S+)')
    as: address
    allow_empty: true
    that: "false"
    say: the NVMe drive at {{ address }} is on the bus, but has no driver
    expected: a driver
    observed: none
advice: Look for 'nvme' in the kernel log, then reseat or replace the drive.
