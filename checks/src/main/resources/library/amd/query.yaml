id: amd-query
use: rocm/query
with: {label: GPU}
run: >-
  rocm-smi --json --showdriverversion --showid --showproductname --showvbios --showuniqueid --showserial --showbus --showtemp
  --showpower --showmaxpower --showperflevel --showclocks --showuse --showmeminfo vram --showtopo
# ROCm 5 exits with 2 if a card lacks any one reading.
ok_codes: [2]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: rocm-smi
