id: amd-runtime
use: rocm/runtime
with: {toolkit: ROCm, home: /opt/rocm, files: [.info/version, core/.info/version]}
