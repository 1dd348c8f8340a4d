# shellcheck shell=sh disable=SC2154
ras=$node/sysroot/sys/bus/pci/devices/0000:4a:00.0/ras
! has rocm-ecc-storm || printf 'ue: 0\nce: 5207\n' >"$ras/umc_err_count"
! has rocm-link-errors || printf 'ue: 1\nce: 0\n' >"$ras/xgmi_wafl_err_count"
