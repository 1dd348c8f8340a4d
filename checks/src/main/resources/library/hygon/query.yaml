id: hygon-query
use: rocm/query
with: {label: DCU}
# Only the table has the mode. Should a release refuse a flag, the table still answers, and what it lacks is unknown.
run: |
  hy-smi || exit
  hy-smi --showdriverversion --showid --showproductname -v --showuniqueid --showserial --showbus --showtemp --showclocks \
    --showmeminfo vram --showtopo || true
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: hy-smi
