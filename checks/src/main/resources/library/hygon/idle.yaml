id: hygon-idle
use: rocm/idle
with:
  label: DCU
  query: hy-smi && (hy-smi --showbus --showmeminfo vram || true)
