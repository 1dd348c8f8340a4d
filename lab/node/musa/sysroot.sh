# shellcheck shell=sh disable=SC2154
# The cards on the PCI bus.
for index in $cards; do
  card "$index"
  if has half-the-cards-with-audio && [ "$index" -gt 3 ]; then continue; fi
  if has pcie-lost && [ "$index" = 7 ]; then width=63; fi
  pci_function "0000:$bus:00.0" 0x1ed5 0x0400 0x030200 "$speed" "$width" 32.0
  if has audio-functions half-the-cards-with-audio; then
    pci_function "0000:$bus:00.1" 0x1ed5 0x03ff 0x040100 "$speed" "$width" 32.0
  fi
  if has virtual-functions; then pci_function "0000:$bus:01.0" 0x1ed5 0x03aa 0x030200 "$speed" 0 32.0; fi
done
for index in $cards; do
  [ "$index" != 7 ] || ! has musa-no-device-node || continue
  put "dev/mtgpu.$index" ''
done
