id: amd-idle
use: rocm/idle
with:
  label: GPU
  # ROCm 5 exits with 2 if a card lacks any one reading.
  query: "rocm-smi --json --showbus --showuse --showmeminfo vram || (code=$?; exit $((code == 2 ? 0 : code)))"
