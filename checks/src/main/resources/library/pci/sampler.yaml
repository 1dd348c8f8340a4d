id: pcie-sampler
name: The cards' PCIe speed is being sampled
needs: [pci-tree]
# It writes a line only when a speed changes.
run: |
  exec 3>{{ workdir + '/pcie-speeds' }}
  cd {{ sysroot + '/sys/bus/pci/devices' }} || exit
  echo sampling
  last=
  while :; do
    now=
    for d in {{ watched }}; do read -r speed _ <"$d/current_link_speed" && now="$now $d=$speed"; done 2>/dev/null
    [ "$now" = "$last" ] || echo "$now" >&3
    last=$now
    sleep 0.25 2>/dev/null || sleep 1
  done
let:
  watched: host.facts.pci_tree.cards.map(c, [c.address] + c.upstream).flatten().distinct()
background:
  ready: stdout.contains('sampling')
  timeout: 30s
register:
  pcie_watched: watched
advice: Check that /sys is mounted here.
