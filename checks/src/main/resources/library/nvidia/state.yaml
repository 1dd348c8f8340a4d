id: nvidia-state
name: The driver sees nothing to recover, and keeps the cards set up
needs: [nvidia-query, nvidia-model]
params:
  pcie_width: {type: integer, default: 0, min: 0, description: "The lanes that a card should have. By default, all that it can use."}
expect:
  - each: host.facts.gpu.gpus
    as: gpu
    that: gpu.?recovery.orValue('None') == 'None'
    say: "GPU {{ gpu.index }} asks for recovery: {{ gpu.recovery }}"
    advice: Drain the node, and reset the card or restart the node, as the driver asks.
  # An idle card lowers its speed, but not its width.
  - each: host.facts.gpu.gpus
    as: gpu
    that: "gpu.pcie.width >= (pcie_width > 0 ? pcie_width : host.facts.model.?pcie_width.orValue(gpu.pcie.max_width))"
    say: nvidia-smi shows GPU {{ gpu.index }} with a PCIe link of x{{ gpu.pcie.width }}
    advice: Reseat the card and its riser. If the board gives every card fewer lanes, state them with -e pcie_width=N.
  - each: host.facts.gpu.gpus
    as: gpu
    that: gpu.persistence
    severity: warn
    say: persistence mode is off, so the driver sets the card up again for each job
    expected: Enabled
    observed: Disabled
advice: Start nvidia-persistenced, or run nvidia-smi -pm 1.
