# shellcheck shell=sh
logged 'hycu 0000:4a:00.0: hycu: ring sdma0 uses VM inv eng 0 on hub 1' 9
! has rocm-log-lost || logged 'hycu 0000:4a:00.0: hycu: PCIe link lost'
! has rocm-log-page-fault || logged 'hycu 0000:4a:00.0: hycu: [gfxhub0] no-retry page fault'
! has rocm-log-under-load || logged_under_load 'hycu 0000:4a:00.0: hycu: GCEA err detected'
