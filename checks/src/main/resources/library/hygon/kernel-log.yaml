id: hygon-kernel-log
name: The kernel log has no DCU error
use: kernel/log
with: {rules: [], since: 0}
let:
  in_force: hygon_log_rules + hygon_more_log_rules
params:
  hygon_more_log_rules: {type: list, default: []}
  hygon_log_rules:
    type: list
    description: No real log confirms these. They come from third-party notes and from amdgpu's wording.
    default:
      - pattern: hy[dh]?cu.*(PCIe link lost|lost from bus|vbios ready timeout|Fatal error during|probe of .* failed|cu failed with error)
        severity: fail
        say: a card was lost, or did not start
        advice: Power the node off and on. If it recurs, reseat or replace the card.
      - pattern: hy[dh]?cu.*(reset(\([0-9]+\))? failed|Recovery Failed)
        severity: fail
        say: a card could not be reset
        advice: Restart the node. If it recurs, replace the card.
      - pattern: hy[dh]?cu.*( [1-9][0-9]* (new )?uncorrectable|ERREVENT_ATHUB_INTERRUPT|GCEA err detected)
        severity: fail
        say: a card had a hardware error
        advice: Restart the node. If it recurs, replace the card.
      - pattern: hy[dh]?cu.*(over temperature range|Critical Temperature Fault)
        severity: fail
        say: a card overheated
        advice: Check the cooling before the node runs another job.
      - pattern: hy[dh]?cu.*([ :]S?X(ID|id)[ :(]|XCD.*([Ee]rror|ERROR|[ _][Ff]ault))
        severity: warn
        say: the driver logged an error code
        advice: Ask Hygon what the code means; its numbers are not NVIDIA's. A rule in hygon_more_log_rules can make it fail.
      - pattern: hy[dh]?cu.*(ring [^ ]+ timeout|[DH]CU reset|GPU reset)
        severity: warn
        say: a card hung or was reset
        advice: A program can cause this. Suspect the card if it recurs across jobs.
      - pattern: hy[dh]?cu.*retry page fault
        severity: warn
        say: a program made a bad memory access on a card
        advice: It is usually the application. Suspect the card if it recurs across jobs.
