id: hygon-runtime
use: rocm/runtime
with: {toolkit: DTK, home: /opt/dtk, files: [.dtk_version, .info/rocm_version, .info/version]}
