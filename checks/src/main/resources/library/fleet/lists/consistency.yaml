description: The stage consistency of the checklists.
checks:
  - use: fleet/identity
  - use: fleet/lists/hardware
  - use: fleet/settings
