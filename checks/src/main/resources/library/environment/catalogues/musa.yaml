id: musa-variables
name: MUSA's variables are valid
use: environment/catalogue
with:
  prefix: MUSA_
  catalogue:
    - {names: [VISIBLE_DEVICES], type: text, pattern: '(?i)all|none|void|(?: *(?:-?\d+|(?:GPU-)?[0-9a-f-]{8,}) *,?)+', form: "a list of card numbers, or all"}
    - {names: [LAUNCH_BLOCKING], type: switch}
    - {names: [MEMCPY_PATH, BLOCK_SCHEDULE_MODE, BLOCK_DISTRIBUTION_GRANULARITY, KERNEL_TIMEOUT, EXECUTION_TIMEOUT, USERQ], type: integer, min: 0}
    - {names: [HOME, PATH, ARCH, VERSION, INSTALL_PATH, PATCH_PATH, LOG], type: text}
