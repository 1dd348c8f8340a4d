id: rdma-loopback
name: Each NIC has its bandwidth in loopback
params:
  min_rdma_share: {type: number, default: 0.75, min: 0, description: "The part of a port's rate that ib_write_bw must reach."}
  perftest_port: {type: integer, default: 18515, min: 1, description: The first TCP port on which ib_write_bw listens. Each NIC takes one.}
loop: rdma_endpoints.map(name, name)
let:
  nic: rdma_endpoints[item]
  rate: nic.rate
  path: "'in loopback'"
  # Empty where the server runs here.
  server: "''"
  slot: size(rdma_endpoints.filter(name, name < item))
  floor: rate * min_rdma_share
# The server's own greeting is buffered, and comes before it listens, so the client tries until it gets through.
run: |
  server={{ server }} cpus={{ nic.cpus }}
  set -- ib_write_bw {{ nic.args }} -p {{ perftest_port + slot }}
  if taskset -c "$cpus" true 2>/dev/null; then set -- taskset -c "$cpus" "$@"; fi
  [ -n "$server" ] || { "$@" >/dev/null & }
  for _ in 1 2 3 4 5 6 7 8 9 10; do
    result=$("$@" "${server:-127.0.0.1}" 2>&1) && { printf '%s\n' "$result"; exit; }
    case $result in *"t connect to "*) sleep 1 ;; *) break ;; esac
  done
  printf '%s\n' "$result" >&2
  exit 1
timeout: 2m
load: true
parse: perftest
metrics:
  loopback_gbps: {value: out.average, unit: Gb/s}
expect:
  - that: out.average >= floor
    # A bond may state the sum of its members, while all queue pairs hash to one.
    severity: "{{ item.contains('bond') && out.average >= floor / 2 ? 'warn' : 'fail' }}"
    device: "{{ item }}"
    say: "{{ item }} writes {{ math.round(out.average) }} Gb/s {{ path }}, on a port of {{ rate }}"
    expected: at least {{ floor }} Gb/s
    observed: "{{ out.average }} Gb/s"
advice: >-
  Loopback does not use the cable. Check the NIC's PCIe link, ACS, its temperature and firmware, and the limit on locked
  memory.
