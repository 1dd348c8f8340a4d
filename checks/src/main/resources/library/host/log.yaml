use: kernel/log
id: host-log
name: The kernel log has no memory, processor or disk error
with:
  since: 0
  rules:
    - pattern: 'Machine Check Exception|Uncorrected hardware memory error|Memory failure: 0x|EDAC .*: [0-9]+ UE |Hardware Error.: event severity: fatal'
      severity: fail
      say: the kernel logged an uncorrected memory or processor error
      advice: Find the part in the BMC's event log, and replace it.
    - pattern: 'Machine check events logged|EDAC .*: [0-9]+ CE |Hardware Error.: event severity: (corrected|recoverable)'
      severity: warn
      say: the kernel logged a hardware error that it survived
      advice: If they recur, find the part in the BMC's event log.
    # Loop devices, floppies and a BMC's virtual CD log errors on healthy nodes.
    - pattern: '(I/O|critical medium) error, dev (sd|nvme|x?vd|md|dm-)|nvme[0-9]+: (controller is down|Removing after probe failure|Disabling device)'
      severity: fail
      say: the kernel logged a disk error
      advice: Read the disk's state with smartctl -a or nvme smart-log, and replace it if it is failing.
    - pattern: '(EXT4-fs error .device |BTRFS error .device )(sd|nvme|x?vd|md|dm-)|XFS .(sd|nvme|x?vd|md|dm-).*(Corruption|Shutting down)'
      severity: fail
      say: the kernel logged a damaged file system
      advice: Unmount it and repair it, then look at the disk below it.
    # A job that hits its own control group's limit says nothing about the node, and is spelt "cgroup out of memory".
    - pattern: 'Out of memory( [(][a-z_]+[)])?: Kill'
      severity: warn
      say: the host ran out of memory and killed a process
      advice: Check that the process was a job's and not a service of the node.
    - pattern: 'soft lockup - CPU|hard LOCKUP|temperature (is )?above threshold, cpu clock'
      severity: warn
      say: a processor stalled or was throttled for heat
      advice: Read the lines around it with dmesg -T, and check the node's cooling.
