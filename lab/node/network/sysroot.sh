# shellcheck shell=sh disable=SC2154
# RDMA devices and the bond.

rdma() {
  rdma_ports | while read -r device netdev state; do
    port=sys/class/infiniband/$device/ports/1
    folder "sys/class/infiniband/$device/device/net/$netdev"
    if [ "$state" = Up ]; then put "$port/state" '4: ACTIVE'; else put "$port/state" '1: DOWN'; fi
    if has infiniband; then put "$port/link_layer" InfiniBand; else put "$port/link_layer" Ethernet; fi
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

has no-sysfs || rdma
has no-bond no-iface || bond | put_lines proc/net/bonding/bond0

# shellcheck source=lab/node/network/pci.sh
. "$kit/network/pci.sh"
