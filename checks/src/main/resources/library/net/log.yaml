id: nic-log
name: The kernel log has no NIC fault
use: kernel/log
with:
  since: 0
  rules:
    - pattern: mlx5_core .*(health compromised|Fatal error [0-9]+ detected|firmware internal error|timeout\. Will cause a leak)
      severity: fail
      say: a NIC's firmware has hung or crashed
      advice: Restart the node with a power cycle. If it comes back, update the firmware or replace the NIC.
    - pattern: mlx5_core .*High [Tt]emperature
      severity: fail
      say: a NIC or its optic is too hot
      advice: Check the fans and the air flow, and the optic's temperature with mlxlink.
    - pattern: NETDEV WATCHDOG.*timed out
      severity: fail
      say: a NIC has stopped sending
      advice: Restart the node. If it comes back, update the NIC's firmware and driver.
    - pattern: mlx5_core .*Port module event\[error\]
      severity: warn
      say: a NIC reports a bad cable or optic
      advice: Reseat or replace it, unless that port is a spare.
    # Many healthy boards log this at every boot.
    - pattern: mlx5_core .*insufficient power on the PCIe slot
      severity: warn
      say: a NIC reports too little power from its slot
      advice: If its bandwidth is low, move it to a slot that supplies more, or connect its power cable.
register:
  nic_log_time: uptime
