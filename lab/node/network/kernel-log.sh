# shellcheck shell=sh
# The NICs' lines. The first three are on healthy nodes too.
nic_says='mlx5_core 0000:c0:00.0:'
logged "$nic_says Port module event: module 0, Cable plugged" 9
logged "$nic_says mlx5_pcie_event:301:(pid 11): PCIe slot advertised sufficient power (75W)." 9
logged "$nic_says mlx5_cmd_out_err:838:(pid 4242): ACCESS_REG(0x805) op_mod(0x1) failed, status bad operation(0x2)"
! has nic-firmware-hung || logged "$nic_says poll_health:825:(pid 0): device's health compromised - reached miss count"
! has nic-low-power || logged "$nic_says mlx5_pcie_event:299:(pid 11): Detected insufficient power on the PCIe slot (27W)."
! has nic-hot-under-load || logged_under_load "$nic_says Port module event[error]: module 0, Cable error, High Temperature"
