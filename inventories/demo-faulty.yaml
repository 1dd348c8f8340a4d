# Simulated nodes with different faults. The faults.tsv files under lab/node list all that there are.
all:
  hosts:
    gpu-01: {simulate: healthy}
    gpu-02: {simulate: link-down}
    gpu-03: {simulate: busy}
    gpu-04: {simulate: gid-elsewhere}
    gpu-05: {simulate: pcie-narrow}
    gpu-06: {simulate: healthy}
