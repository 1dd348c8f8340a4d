id: ascend-pair-allreduce-steps
name: All-reduce across the two nodes holds with heavier sizes
use: hccl/pair
needs: [ascend-pair-allreduce]
loop: heavy_steps
in_steps: true
allow_empty: true
with: {min_bytes: "{{ item }}", max_bytes: "{{ item }}", iterations: "{{ heavy_iterations }}"}
