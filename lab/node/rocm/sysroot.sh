# shellcheck shell=sh disable=SC2154
# The cards on the PCI bus, their device nodes, error counters and processes.
# shellcheck source=lab/node/rocm/cards.sh
. "$kit/rocm/cards.sh"
has rocm-no-kfd || put dev/kfd ''
for index in $cards; do
  rocm_card "$index"
  at=sys/bus/pci/devices/0000:$bus:00.0 kfd=sys/class/kfd/kfd
  pci_function "0000:$bus:00.0" "$pci_vendor" "$id" "$pci_class" "$speed" "$width" 32.0
  folder "$at/drm/renderD$((128 + index))"
  { [ "$index" = 3 ] && has rocm-no-render-node; } || put "dev/dri/renderD$((128 + index))" ''
  if [ "$used" != 0 ] && has busy; then
    put "$kfd/topology/nodes/$index/gpu_id" "500$index"
    put "$kfd/topology/nodes/$index/properties" "location_id $((0x$bus << 8))" 'domain 0'
    put "$kfd/proc/424$index/vram_500$index" $((used << 20))
    put "proc/424$index/comm" python3
  fi
  # Old corrected errors and a retired page are no fault.
  mask=0x3fff uncorrected=0 page=R
  if [ "$index" = 3 ]; then
    ! has rocm-no-ras || continue
    ! has rocm-ecc-off || mask=0x3ffe
    ! has rocm-uncorrectable || uncorrected=2
    ! has rocm-page-pending || page=P
    ! has rocm-page-failed || page=F
  fi
  put "$at/ras/features" "feature mask: $mask"
  put "$at/ras/umc_err_count" "ue: $uncorrected" 'ce: 7'
  put "$at/ras/xgmi_wafl_err_count" 'ue: 0' 'ce: 0'
  put "$at/ras/gpu_vram_bad_pages" "0x00000001 : 0x00001000 : $page"
done
