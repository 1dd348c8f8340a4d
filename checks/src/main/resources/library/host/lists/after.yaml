description: Memory errors and the kernel log since host/lists/before.
checks:
  - use: host/counters
    id: host-after
    name: The load caused no host memory error
    needs: [host-before]
    params:
      max_new_corrected_memory_errors: {type: integer, default: 10, min: 0}
    let:
      grown: >-
        counters.map(c, {'name': c.name.split('/')[0], 'corrected': c.name.contains('/ce_'),
                         'by': c.errors - sum(host_before.counters.filter(b, b.name == c.name).map(b, b.errors))})
    expect:
      - that: size(counters) >= size(host_before.counters)
        severity: unknown
        say: some memory error counters can no longer be read
      - each: grown
        as: controller
        allow_empty: true
        that: controller.by <= 0
        severity: "{{ controller.corrected && controller.by <= max_new_corrected_memory_errors ? 'warn' : 'fail' }}"
        say: >-
          memory controller {{ controller.name }} had {{ controller.by }}
          {{ controller.corrected ? 'corrected' : 'uncorrectable' }} errors during the load
        advice: Find the module in the BMC's event log, and replace it.
      - when: size(counters) == 0
        note: this host has no EDAC counters, so only the kernel log tells of memory errors
  - use: host/log
    id: host-log-after
    name: The load left no memory, processor or disk error in the kernel log
    needs: [host-before]
    with: {since: "{{ host_before.uptime }}"}
