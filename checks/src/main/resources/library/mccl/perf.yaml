use: collective/perf
with: {library: MCCL}
