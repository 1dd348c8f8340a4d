id: musa-kernel-log
name: The kernel log has no fault of a card
use: kernel/log
with:
  since: 0
  rules:
    # Reason 0x7 is a page fault, which an application causes.
    - pattern: 'FW_PANIC(: DMUP_REASON 0x([^7]|7[0-9a-fA-F])|: [^D]|[^:])'
      severity: fail
      say: a card's firmware panicked
      advice: Reset the card, which may still hold memory. Killing a job with SIGKILL can cause this.
    - pattern: 'submission response FAULT|DMUP_REASON 0x7([^0-9a-fA-F]|$)|Guilty Lockup'
      severity: warn
      say: a job's work faulted on a card
      advice: This is usually the application. Suspect the card if it recurs across jobs.
    - pattern: '(XID|Xid).*0x0?2000007([^0-9a-fA-F]|$)'
      severity: fail
      say: a card had an AXI bus error
      advice: Reset the card, and contact the vendor if it recurs.
    - pattern: '(XID|Xid).*0x0?700000[134]([^0-9a-fA-F]|$)'
      severity: fail
      say: an MTLink went down or was degraded
      advice: Restart the node, and reseat the card or its bridge if it recurs.
    # The harmless xid_record line is in lower case.
    - pattern: '(mtgpu|MTGPU).*(XID|Xid)'
      severity: warn
      say: the driver logged an XID
      advice: Look its code up in the vendor's fault guide.
register:
  musa_log_time: uptime
