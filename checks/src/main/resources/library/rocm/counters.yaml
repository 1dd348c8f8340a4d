# Reads the driver's error counters for ecc and growth. xgmi_error is left alone, since reading clears it.
id: counters
name: The cards' error counters can be read
when: has(host.facts.gpu)
run: |
  cd {{ sysroot + '/sys/bus/pci/devices' }} 2>/dev/null && set -- &&
    for d in {{ host.facts.gpu.gpus.filter(g, has(g.address)).map(g, g.address) }}; do
      set -- "$@" "$d"/ras/*_err_count "$d"/ras/aca_* "$d"/ras/features "$d"/ras/gpu_vram_bad_pages "$d"/pcie_replay_count
    done && grep -sH . /dev/null "$@"
  echo end
timeout: 30s
on_timeout: halt
parse: sysfs/amdgpu
let:
  cards: >-
    host.facts.gpu.gpus.map(g, merge((out.cards.filter(c, c.address == g.?address.orValue(''))
      + [{'counts': {}, 'pages': []}])[0], {'name': g.name}))
advice: Check that /sys is mounted here.
