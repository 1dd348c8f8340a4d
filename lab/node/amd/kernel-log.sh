# shellcheck shell=sh
logged 'amdgpu 0000:4a:00.0: amdgpu: RAS INFO: ras initialized successfully' 9
logged 'amdgpu 0000:4a:00.0: amdgpu: 0 uncorrectable hardware errors detected in umc block' 9
! has rocm-log-lost || logged 'amdgpu 0000:4a:00.0: amdgpu: device lost from bus!'
! has rocm-log-page-fault || logged 'amdgpu 0000:4a:00.0: amdgpu: [gfxhub0] no-retry page fault (src_id:0 ring:24 vmid:3)'
! has rocm-log-under-load || logged_under_load 'amdgpu 0000:4a:00.0: amdgpu: 1 uncorrectable hardware errors detected in umc block'
