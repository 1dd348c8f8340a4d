id: pci-errors
name: The load caused no PCIe errors
use: pci/counters
params:
  max_pcie_corrected: {type: integer, default: 100, min: 0, description: "More corrected errors on one device fail, and fewer are noted."}
skip_if: "false"
let:
  before: host.facts.pci_errors
  changes: >-
    before.map(file, {'file': file, 'address': file.split('/')[0], 'kind': file.split('_')[2], 'name': owners[file.split('/')[0]],
                      'growth': file in counts ? counts[file] - before[file] : -1})
  few: changes.filter(c, c.kind == 'correctable' && c.growth > 0 && c.growth <= max_pcie_corrected)
register:
  pci_errors_after: counts
expect:
  - each: changes.filter(c, c.growth >= 0)
    as: change
    allow_empty: true
    that: change.growth == 0 || change in few
    say: "{{ change.name }} ({{ change.address }}) had {{ change.growth }} {{ change.kind }} PCIe errors under load"
    expected: "at most {{ change.kind == 'correctable' ? max_pcie_corrected : 0 }}"
    observed: "{{ change.growth }}"
  - each: changes.filter(c, c.growth < 0).map(c, c.address).distinct()
    as: address
    allow_empty: true
    that: "!changes.exists(c, c.address == address && c.growth < 0)"
    device: "{{ owners[address] }}"
    say: "{{ owners[address] }} ({{ address }}) left the PCI bus under load: its error counters are gone or began again"
    expected: the counters from before
    observed: none, or lower ones
  - when: size(few) > 0
    note: "a few corrected errors: {{ few.map(c, c.name + ' ' + string(c.growth)) }}"
advice: Reseat the device, its riser and its cables. The kernel log names each error.
