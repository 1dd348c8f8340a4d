# shellcheck shell=sh disable=SC2154
# RDMA devices and the bond.

# The files under loaded/ replace the others once a collective test has run.
counters() {
  bond_port=sys/class/infiniband/mlx5_bond_0/ports/1
  put sys/class/net/eth1/carrier_changes 2
  put sys/class/net/eth2/carrier_changes 2
  ! has counter-saturated || rewrite $bond_port/counters/link_downed 255
  ! has port-flaps || put loaded/$bond_port/counters/link_downed 4
  ! has carrier-flaps || put loaded/sys/class/net/eth2/carrier_changes 4
  ! has symbol-errors || put loaded/$bond_port/counters/symbol_error 840
  ! has packets-lost || put loaded/$bond_port/hw_counters/packet_seq_err 52000
}

# What a port that is up has besides, with old errors in its counters.
active_port() {
  put "$port/counters/link_downed" 3
  put "$port/counters/symbol_error" 40
  put "$port/hw_counters/packet_seq_err" 2000
  ! has infiniband || return 0
  put "$hca/tc/1/traffic_class" 'Global tclass=136'
  if has qos-off; then ecn=0; else ecn=1; fi
  put "$hca/device/net/$netdev/ecn/roce_rp/enable/4" $ecn
}

rdma() {
  verbs=0
  rdma_ports | while read -r device netdev state; do
    hca=sys/class/infiniband/$device
    port=$hca/ports/1
    nic "$device"
    folder "$hca/device/net/$netdev"
    folder "$hca/device/infiniband_verbs/uverbs$verbs"
    has no-uverbs || put dev/infiniband/uverbs$verbs ''
    verbs=$((verbs + 1))
    put "$hca/fw_ver" "$firmware"
    put "$hca/board_id" MT_0000000838
    put "$port/rate" "$rate Gb/sec (4X HDR)"
    put "$port/link_layer" "$layer"
    if [ "$state" != Up ]; then
      put "$port/state" '1: DOWN'
    elif has rdma-initialising; then
      put "$port/state" '2: INIT'
    else
      put "$port/state" '4: ACTIVE'
      active_port
    fi
    put "$port/gids/9" 0000:0000:0000:0000:0000:0000:0000:0000
    rdma_gids "$device" | while read -r index version address; do
      put "$port/gids/$index" "$(gid_of "$address")"
      if [ "$version" = v1 ]; then type='IB/RoCE v1'; else type='RoCE v2'; fi
      put "$port/gid_attrs/types/$index" "$type"
      put "$port/gid_attrs/ndevs/$index" "$netdev"
    done
  done
}

# NAME STATE AGGREGATOR
bond_member() {
  printf '\nSlave Interface: %s\nMII Status: %s\nSpeed: 200000 Mbps\nLink Failure Count: 0\n' "$1" "$2"
  echo 'Permanent HW addr: 02:00:00:00:00:01'
  has bond-standby-down || echo "Aggregator ID: $3"
}

bond() {
  first=up second=up aggregator=1
  if has bond-down; then first=down; fi
  if has bond-down bond-member-down bond-standby-down; then second=down; fi
  if has bond-split; then aggregator=2; fi
  if has bond-standby-down; then
    printf 'Bonding Mode: fault-tolerance (active-backup)\nCurrently Active Slave: eth1\nMII Status: up\n'
  else
    printf 'Bonding Mode: IEEE 802.3ad Dynamic link aggregation\nMII Status: %s\n\n' "$first"
    printf 'Active Aggregator Info:\n\tAggregator ID: 1\n\tPartner Mac Address: 02:00:00:00:10:00\n'
  fi
  bond_member eth1 "$first" 1
  bond_member eth2 "$second" "$aggregator"
}

mtu=4200
! has mtu-small || mtu=1500
! has mtu-differs || mtu=9000
if has no-sysfs; then
  put dev/infiniband/uverbs0 ''
else
  rdma
  counters
  put sys/class/net/lo/mtu 65536
  put sys/class/net/eth0/mtu 1500
  has no-iface || put sys/class/net/bond0/mtu $mtu
  ! has bond-down || put sys/class/net/bond0/operstate down
fi
has no-bond no-iface || bond | put_lines proc/net/bonding/bond0

# shellcheck source=lab/node/network/pci.sh
. "$kit/network/pci.sh"
