id: hygon-ecc
use: rocm/ecc
# No capture shows that Hygon's driver keeps amdgpu's files.
skip_if: "!cards.exists(g, 'umc ue' in g.counts)"
