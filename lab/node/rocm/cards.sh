# shellcheck shell=sh disable=SC2034,SC2154
# What AMD's and Hygon's stand-ins share. It follows node.sh.

# CARD: adds to what `card` sets.
rocm_card() {
  card "$1"
  if [ "$vendor" = amd ]; then
    model='AMD Instinct MI300X' id=0x74a1 total=196592 cap=750 fabric=XGMI
  else
    model=K100_AI id=0x6210 total=65520 cap=400 fabric=PCIE
  fi
  ! has rocm-new-model || model=Z9000 id=0x7fff fabric=XGMI
  degrees=44.0 perf=auto mode=Normal use=0 sclk=600 bios=113-0001
  [ "$used" = 0 ] || use=97 sclk=1500
  [ "$1" = 3 ] || return 0
  ! has rocm-hot || degrees=104.0
  ! has rocm-no-reading || degrees=N/A
  ! has rocm-low-level || perf=low
  ! has rocm-throttled || use=100 sclk=300
  ! has rocm-low-cap || cap=200
  ! has rocm-small-memory || total=32752
  ! has hygon-other-mode || mode=LowPower
}

# CARD OTHER: sets kind.
rocm_link() {
  kind=$fabric
  case " $1 $2 " in *" 3 "*) ! has rocm-link-down || kind=PCIE ;; esac
}
