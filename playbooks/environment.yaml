# The checks of a job's environment, as checkrun preflight makes them. docs/environment.md explains them.
name: Job environment
vars:
  drift_collective: fail
stages:
  - id: environment
    name: The job's variables are valid and can take effect
    checks:
      - use: environment/read
      - use: environment/network
      - use: environment/lists/variables

  - id: consistency
    name: The nodes agree
    scope: fleet
    checks:
      - use: fleet/identity
      - use: environment/lists/agreement
