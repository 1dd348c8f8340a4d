id: musa-info
name: The MUSA runtime sees every card, with its memory free
params:
  gpus_per_node: {type: integer, default: 8, min: 1}
  query_timeout: {type: duration, default: 30s}
  min_free_fraction: {type: number, default: 0.9}
argv: [musaInfo]
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: musaInfo
let:
  seen: out.gpus.filter(g, has(g.bus))
  absent: lists.range(gpus_per_node).filter(i, !seen.exists(g, g.index == i)).map(i, 'GPU ' + string(i))
  has_memory: seen.exists(g, has(g.free_gib) && has(g.total_gib))
  allowed_gib: host.facts.?occupancy.?allowed_mib.orValue(0) / 1024.0
  remedies: >-
    {100: 'The runtime sees no card. Start the container with --runtime=mthreads, and check the device files.',
     801: 'Check the IOMMU and ACS settings in the BIOS and on the kernel command line.',
     803: 'The driver and the MUSA toolkit do not match. Use an image made for this driver.'}
expect:
  - that: "!has(out.error)"
    say: "musaInfo fails with error {{ out.error_code }}: {{ out.error }}"
    expected: "{{ gpus_per_node }} cards"
    observed: error {{ out.error_code }}
    advice: "{{ remedies[?out.error_code].orValue('Look at the driver and the kernel log first.') }}"
    stop: true
  - that: size(seen) == gpus_per_node && size(absent) == 0
    device: "{{ absent }}"
    say: >-
      musaInfo lists {{ size(seen) }} cards, not {{ gpus_per_node }}{{ size(absent) > 0 ? '; it has no ' : '' }}{{ absent }}
  - when: has_memory
    each: seen
    as: gpu
    that: gpu.free_gib + allowed_gib >= min_free_fraction * gpu.total_gib
    say: GPU {{ gpu.index }} has only {{ gpu.free_gib }} of {{ gpu.total_gib }} GB free
    expected: at least {{ min_free_fraction * 100 }}% free
    observed: "{{ gpu.free_gib }} GB"
    in_use: host.facts.?occupancy.?busy.orValue(false)
    advice: A process still holds this memory. Stop it, on the host if the container cannot see it.
  - that: has_memory
    severity: warn
    say: the cards' free memory could not be read from musaInfo's output
    expected: memInfo.free and memInfo.total
    observed: neither
if_unreadable:
  - that: count(stdout, 'pciBusID') == gpus_per_node
    say: musaInfo prints pciBusID {{ count(stdout, 'pciBusID') }} times, not {{ gpus_per_node }}
advice: >-
  mthreads-gmi can be fine while the runtime is not. Check for a lost card, for MUSA_VISIBLE_DEVICES, and that the
  driver and the toolkit match. Run no load on this node until musaInfo lists every card.
