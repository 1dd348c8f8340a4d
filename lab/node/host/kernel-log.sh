# shellcheck shell=sh
check='mce: [Hardware Error]: CPU 12: Machine Check Exception: 7 Bank 1: bd80000000100134'
! has machine-check || logged "$check"
! has machine-check-under-load || logged_under_load "$check"
! has disk-errors || logged 'blk_update_request: I/O error, dev nvme1n1, sector 2048 op 0x0:(READ) flags 0x0 phys_seg 1 prio class 0'
! has file-system-damaged || logged 'EXT4-fs error (device sda2): ext4_lookup:1855: inode #131: comm python: deleted inode referenced: 140'
! has host-oom || logged 'Out of memory: Killed process 4242 (python) total-vm:2000000000kB'
if has harmless-host-log; then
  logged 'blk_update_request: I/O error, dev sr0, sector 0 op 0x0:(READ) flags 0x0 phys_seg 1 prio class 0'
  logged 'Memory cgroup out of memory: Killed process 4242 (python) total-vm:9000000kB'
  logged 'EDAC MC0: Giving out device to module i10nm_edac controller Intel_10nm Socket#0 IMC#0' 9
fi
