# shellcheck shell=sh
# The layout of the XID line is inferred.
logged 'mtgpu 0000:1a:00.0: xid_record file create fd failed'
panic='MTGPU: FW_PANIC: DMUP_REASON 0x8, FAULT_ID 0x0'
! has musa-firmware-panic || logged "$panic"
! has musa-old-panic || logged "$panic" 1000
! has musa-panic-under-load || logged_under_load "$panic"
! has musa-page-fault || logged 'MTGPU: FW_PANIC: DMUP_REASON 0x7, FAULT_ID 0x0'
! has musa-link-xid || logged 'mtgpu 0000:4a:00.0: XID 0x07000001'
