id: host-memory
name: The host's memory is all there, without errors
needs: [host-read]
params:
  memory_gib: {type: number, default: 0, min: 0, description: The memory that is installed. 0 does not compare.}
  memory_tolerance: {type: number, default: 0.03, min: 0, description: The share that firmware and the kernel may keep.}
  max_corrected_memory_errors: {type: integer, default: 1000, min: 0}
let:
  total_gib: number(find_all(host_text, r':MemTotal:\s+(\d+)')[0]) / 1048576.0
  retired_kib: sum(find_all(host_text, r':HardwareCorrupted:\s+(\d+)'))
  counters: >-
    find_all(host_text, r'^edac/mc/(mc\d+/[uc]e_count:\d+)$')
      .map(c, {'name': c.split('/')[0], 'corrected': c.contains('/ce_'), 'errors': number(c.split(':')[1])})
expect:
  - that: total_gib >= memory_gib * (1 - memory_tolerance)
    say: the host has {{ int(total_gib) }} GiB of memory, not {{ memory_gib }}
    expected: "{{ memory_gib }} GiB"
    observed: "{{ int(total_gib) }} GiB"
  - each: counters.filter(c, !c.corrected)
    as: controller
    allow_empty: true
    that: controller.errors == 0
    say: memory controller {{ controller.name }} has had {{ controller.errors }} uncorrectable errors since boot
  - each: counters.filter(c, c.corrected)
    as: controller
    allow_empty: true
    that: controller.errors <= max_corrected_memory_errors
    severity: warn
    say: memory controller {{ controller.name }} has corrected {{ controller.errors }} errors since boot
  - that: retired_kib == 0
    severity: warn
    say: the kernel has retired {{ retired_kib }} KiB of faulty memory
metrics:
  memory: {value: int(total_gib), unit: GiB}
advice: Find the module in the BMC's event log or with dmidecode -t memory, and reseat or replace it.
