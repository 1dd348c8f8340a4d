id: amd-kernel-log
name: The kernel log has no amdgpu error
use: kernel/log
with: {rules: [], since: 0}
let:
  in_force: amd_log_rules + amd_more_log_rules
params:
  amd_more_log_rules: {type: list, default: []}
  amd_log_rules:
    type: list
    default:
      - pattern: amdgpu.*(device lost from bus|Fatal error during GPU init|probe of .* failed|amdgpu failed with error)
        severity: fail
        say: a card was lost, or did not start
        advice: Power the node off and on. If it recurs, reseat or replace the card.
      - pattern: amdgpu.*(GPU reset.* failed|ASIC reset failed|GPU Recovery Failed)
        severity: fail
        say: a card could not be reset
        advice: Restart the node. If it recurs, replace the card.
      - pattern: amdgpu.*( [1-9][0-9]* (new )?uncorrectable hardware error|ERREVENT_ATHUB_INTERRUPT)
        severity: fail
        say: a card had an uncorrectable error
        advice: Restart the node. If it recurs, replace the card.
      - pattern: amdgpu.*(bad pages [0-9]+ reaches threshold|RAS records:[0-9]+ exceed threshold)
        severity: fail
        say: a card has too many bad memory pages
        advice: Replace the card.
      - pattern: "amdgpu.*SMU: (I.m not done with your previous command|response:0xFFFFFFFF|No response)"
        severity: fail
        say: a card's power management firmware does not answer
        advice: Power the node off and on, and update the firmware.
      - pattern: amdgpu.*(over temperature range|Critical Temperature Fault)
        severity: fail
        say: a card overheated
        advice: Check the cooling before the node runs another job.
      - pattern: amdgpu.*thermal throttling
        severity: warn
        say: a card was throttled by heat
        advice: Check the cooling.
      - pattern: amdgpu.*(ring [^ ]+ timeout|GPU reset begin|fence wait loop timeout)
        severity: warn
        say: a card hung or was reset
        advice: A program can cause this. Suspect the card if it recurs across jobs.
      - pattern: amdgpu.*retry page fault
        severity: warn
        say: a program made a bad memory access on a card
        advice: It is usually the application. Suspect the card if it recurs across jobs.
