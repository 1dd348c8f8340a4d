id: ascend-allreduce-steps
name: All-reduce inside the node holds with heavier sizes
use: hccl/perf
needs: [ascend-allreduce]
loop: heavy_steps
in_steps: true
allow_empty: true
with: {hccl_program: all_reduce_test, pair: {}, min_bytes: "{{ item }}", max_bytes: "{{ item }}", iterations: "{{ heavy_iterations }}"}
