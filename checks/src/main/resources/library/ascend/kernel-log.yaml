id: ascend-kernel-log
name: The kernel log has no fault of a chip
use: kernel/log
with:
  since: 0
  # No real log confirms these. The driver logs [ERROR] for an application's mistakes too, so that alone does not count.
  rules:
    - pattern: '(\[ascend\]|devdrv).*([Hh]eart ?_?[Bb]eat.*(lost|loss)|lost [Hh]eart ?_?[Bb]eat)'
      severity: fail
      say: a chip has lost its heartbeat
      advice: Reset the chip or restart the node. If it recurs, collect the chip's logs with msnpureport for the vendor.
    - pattern: 'devdrv_device_driver .*(severity=Uncorrect|probe.* failed)'
      severity: fail
      say: a chip has an uncorrected PCIe error, or did not start
      advice: Restart the node, and reseat the card if it recurs.
register:
  ascend_log_time: uptime
