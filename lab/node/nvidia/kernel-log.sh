# shellcheck shell=sh
xid='NVRM: Xid (PCI:0000:4a:00):'
logged "$xid 43, pid=7100, name=python3, Ch 00000008" 400000
! has xid-application || logged "$xid 31, pid=7100, name=python3, Ch 00000008, intr 00000000. MMU Fault"
! has xid-gsp-timeout || logged "$xid 119, pid=7100, name=python3, Timeout waiting for RPC from GSP!"
! has xid-long-ago || logged "$xid 74, NVLink: fatal error detected on link 5" 500000
! has xid-under-load || logged_under_load "$xid 48, pid=7100, name=all_reduce_perf, An uncorrectable double bit error"
! has sxid-fatal || logged 'nvidia-nvswitch0: SXid (PCI:0000:05:00.0): 20034, Fatal, Link 30 LTSSM Fault Up'
! has sxid-non-fatal || logged 'nvidia-nvswitch0: SXid (PCI:0000:05:00.0): 12028, Non-fatal, Link 30 egress error'
