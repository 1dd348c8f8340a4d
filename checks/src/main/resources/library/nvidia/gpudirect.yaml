id: nvidia-gpudirect
name: RDMA can reach the cards' memory directly
run: |
  cd {{ sysroot + '/' }} || exit
  for device in sys/class/infiniband/*; do [ ! -e "$device" ] || echo rdma; done
  for module in nvidia_peermem nv_peer_mem efa_nv_peermem; do [ ! -e sys/module/$module ] || echo peer-memory; done
  cat proc/driver/nvidia/version proc/sys/kernel/osrelease 2>/dev/null
  true
skip_if: rc == 0 && !stdout.matches('(?m)^rdma$')
let:
  # DMA-BUF needs no module, but the open driver and Linux 5.12.
  dma_buf: stdout.contains('Open Kernel Module') && stdout.matches(r'(?m)^(5\.(1[2-9])|[6-9]\.|\d\d\.)')
expect:
  - that: stdout.contains('peer-memory') || dma_buf
    severity: warn
    say: GPUDirect RDMA is unavailable, so traffic between nodes goes through host memory
    expected: nvidia_peermem, or the open driver on Linux 5.12 or later
    observed: neither
advice: Run modprobe nvidia_peermem. If that fails, install the driver again after the RDMA stack.
