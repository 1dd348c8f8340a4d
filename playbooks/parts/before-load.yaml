# Guards the load checks of a playbook that has no before_load of its own.
before_load:
  - {use: musa/idle, skip_if: rc == 127, retries: 2}
