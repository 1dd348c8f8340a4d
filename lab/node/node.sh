# shellcheck shell=sh disable=SC2034
# What every stand-in knows of its node. The file `identity` holds "NUMBER NAME FAULT...".

node=${SIM_NODE:-/run/sim-node}
read -r number name faults <"$node/identity"

# FAULT...: whether this node has any of them.
has() {
  for fault; do
    case " $faults " in *" $fault "*) return 0 ;; esac
  done
  return 1
}

vendor=musa
for kind in nvidia amd hygon ascend no-accelerator; do ! has $kind || vendor=$kind; done

# Whether a collective test has run here, so that a counter can grow across it.
was_loaded() {
  [ -e "$node/loads" ]
}

# The range 198.18.0.0/15 is set aside for tests.
suffix=$((number / 250)).$((number % 250 + 1))
management=198.19.$suffix
! has duplicate-address || suffix=0.2
training=198.18.$suffix

# ADDRESS: sets peer_name and peer_faults.
find_peer() {
  peer=${1#198.1[89].}
  read -r _ peer_name peer_faults <"$node/../$((${peer%.*} * 250 + ${peer#*.} - 1))/identity"
}

cards='0 1 2 3 4 5 6 7'
! has gpu-missing || cards='0 1 2 3 4 6 7'

# CARD: sets what the card shows of itself.
card() {
  bus=$(($1 + 1))a
  model='MTT S5000' bios=4.3.43 total=81920 used=0 width=16 speed=32 generation=5
  ! has s4000 || model='MTT S4000' total=49152 used=4
  ! has bios-differs-everywhere || bios=4.3.41
  ! has product-x10000 || model=X10000
  ! has iommu-off || model='MTT S4000' total=32768
  ! has busy busy-unlisted || [ "$1" -gt 1 ] || used=61440
  ! has busy-later || [ ! -e "$node/job-started" ] || [ "$1" -gt 1 ] || used=61440
  case $1 in
    0) ! has desktop-process || used=662 ;;
    1) ! has pcie-slow || speed=2.5 generation=1 ;;
    2) ! has model-differs || model='MTT S4000' ;;
    3) ! has memory-held || used=43008 ;;
    4) ! has bios-differs || bios=4.3.41
       ! has bios-unreadable || bios=N/A ;;
    6) ! has pcie-narrow || width=8 ;;
  esac
}

# Prints "DEVICE INTERFACE STATE" for each RDMA port.
rdma_ports() {
  ! has no-rdma || return 0
  state=Up
  ! has rdma-down || state=Down
  if has no-iface; then echo "mlx5_bond_0 ens3f0 $state"; else echo "mlx5_bond_0 bond0 $state"; fi
  ! has two-rdma-devices gid-on-one-device || echo "mlx5_bond_1 bond0 Up"
  ! has rails rail-rate-low rail-mtu-small nic-slow rail-slow rail-unreachable || printf 'mlx5_%s rail%s Up\n' 0 0 1 1 2 2
  if has spare-port-up; then echo "mlx5_4 eth4 Up"; else echo "mlx5_4 eth4 Down"; fi
}

# DEVICE: sets what an RDMA device shows of itself.
nic() {
  rate=200 firmware=28.39.1002 layer=Ethernet active_mtu='4096 (5)'
  ! has nic-firmware-differs || firmware=28.36.1010
  ! has infiniband || layer=InfiniBand
  ! has mtu-small || active_mtu='1024 (3)'
  case $1 in
    mlx5_bond_0) ! has rate-low || rate=100 ;;
    mlx5_1) ! has rail-rate-low || rate=100
            ! has rail-mtu-small || active_mtu='1024 (3)' ;;
  esac
}

# DEVICE: prints "INDEX VERSION ADDRESS" for each GID, with "-" for a link-local one.
rdma_gids() {
  if has gid-elsewhere && [ "$1" != mlx5_4 ]; then
    printf '0 v2 -\n1 v2 %s\n' "$training"
    return
  fi
  printf '0 v1 -\n1 v2 -\n'
  [ "$1" != mlx5_4 ] && ! has infiniband no-address || return 0
  ! has gid-on-one-device || [ "$1" = mlx5_bond_0 ] || return 0
  if has gid-v1-only; then
    printf '2 v1 %s\n3 v1 198.18.255.9\n' "$training"
  elif has gid-other-subnet; then
    printf '2 v1 192.0.2.7\n3 v2 192.0.2.7\n4 v1 %s\n5 v2 %s\n' "$training" "$training"
  else
    printf '2 v1 %s\n3 v2 %s\n' "$training" "$training"
    ! has more-addresses || printf '4 v1 198.18.255.9\n5 v2 198.18.255.9\n'
  fi
}

# ADDRESS: prints the GID for it.
gid_of() {
  [ "$1" != - ] || { echo fe80:0000:0000:0000:0000:00ff:fe00:0001; return; }
  # shellcheck disable=SC2086
  (IFS=.; printf '0000:0000:0000:0000:0000:ffff:%02x%02x:%02x%02x\n' $1)
}

hang() {
  exec sleep 3600
}
