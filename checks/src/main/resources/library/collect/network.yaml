use: collect/settings
id: network-settings
name: The network's settings can be read
with:
  groups: [rdma, net]
timeout: 60s
# The settings of a port that is down say nothing about training.
run: |
  cd {{ sysroot + '/sys' }} || exit
  say() {
    name=$1; shift
    for file; do
      value=
      [ ! -e "$file" ] || read -r value <"$file" || [ -n "$value" ] || [ -r "$file" ] || echo "!$name /sys/$file is not readable"
      printf '%s %s\n' "$name" "$value"
    done 2>/dev/null
  }
  qos() {
    command -v mlnx_qos >/dev/null || return 0
    text=$(mlnx_qos -i "$1" 2>&1) || case $text in *'not supported'*) ;; *) echo "!rdma.pfc mlnx_qos -i $1 failed" ;; esac
    printf '%s\n' "$text" | sed -n 's/^Priority trust state: */rdma.trust /p
      /^[[:space:]]*enabled[[:space:]]/{s/[^0-9]//g;s/./&,/g;s/,$//;s/^/rdma.pfc /p;}'
  }
  devices=0 active=0
  for device in class/infiniband/*; do
    [ -d "$device" ] || continue
    devices=$((devices + 1)) layer=
    say rdma.board "$device/board_id"
    say rdma.firmware "$device/fw_ver"
    say rdma.driver "$device/device/driver/module/version"
    for port in "$device"/ports/*; do
      read -r _ state <"$port/state" || echo "!rdma.active_ports /sys/$port/state is not readable"
      [ "$state" = ACTIVE ] || continue
      active=$((active + 1))
      read -r layer <"$port/link_layer"
      echo "rdma.link_layer $layer"
      say rdma.rate "$port/rate"
      say rdma.traffic_class "$device/tc/${port##*/}/traffic_class"
    done
    for netdev in ${layer:+"$device"/device/net/*}; do
      [ -e "$netdev" ] || continue
      say rdma.mtu "class/net/${netdev##*/}/mtu"
      [ "$layer" != Ethernet ] || qos "${netdev##*/}"
    done
  done
  printf 'rdma.devices %s\nrdma.active_ports %s\n' $devices $active
  for netdev in class/net/*; do
    [ -e "$netdev/device" ] || [ -e "$netdev/bonding" ] || continue
    read -r state <"$netdev/operstate"
    [ "$state" = down ] || say net.mtu "$netdev/mtu"
  done
