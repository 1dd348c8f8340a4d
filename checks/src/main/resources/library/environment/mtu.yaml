# For the comparison of MTUs, where job-network, which knows the job's own interface, is left out.
id: job-mtu
name: The training interface states its MTU
params:
  iface: {type: string, default: bond0}
run: |
  cd {{ sysroot + '/' }} || exit
  for name in {{ iface }} $(grep -sE '^[^[:space:]]+[[:space:]]+0{8}[[:space:]]' proc/net/route | cut -f 1); do
    grep -s . "sys/class/net/$name/mtu" /dev/null
  done
  true
timeout: 30s
let:
  found: find_all(stdout, '^sys/class/net/(.*)').map(line, line.split('/mtu:'))
register:
  iface: "size(found) == 0 ? {} : {'name': found[0][0], 'interfaces': [{'name': found[0][0], 'mtu': int(found[0][1])}]}"
advice: Check that /proc and /sys are mounted here.
