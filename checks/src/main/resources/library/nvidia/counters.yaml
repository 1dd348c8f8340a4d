id: nvidia-counters
name: The ECC and replay counts are read before the load
use: nvidia/query
needs: [nvidia-query]
register: nvidia_before
