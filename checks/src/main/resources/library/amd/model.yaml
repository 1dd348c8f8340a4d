id: amd-model
use: rocm/model
with:
  table:
    - {pattern: MI300X|0x74a1, links: 7, busbw: 304, power_w: 750, source: ROCm/system-acceptance-docs}
    - {pattern: MI350X, links: 7, busbw: 350, source: ROCm/system-acceptance-docs}
