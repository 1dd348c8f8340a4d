id: pair-allreduce-steps
name: All-reduce across the two nodes holds with heavier sizes
use: collective/pair
needs: [pair-allreduce]
loop: heavy_steps
in_steps: true
allow_empty: true
with: {min_bytes: "{{ item }}", max_bytes: "{{ item }}", iterations: "{{ heavy_iterations }}"}
