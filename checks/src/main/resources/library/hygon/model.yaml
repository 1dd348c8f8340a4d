id: hygon-model
use: rocm/model
with:
  table:
    - {pattern: "K100.?AI", links: 0, source: FlyAIBox/dcu-in-action}
