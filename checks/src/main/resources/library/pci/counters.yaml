id: pci-errors-before
name: The PCIe error counters are read
run: |
  cd {{ sysroot + '/sys/bus/pci/devices' }} || exit
  for d in {{ owners.map(address, address) }}; do set -- "$@" "$d"/aer_dev_*; done
  grep -s ^TOTAL_ERR "$@" /dev/null
  true
timeout: 30s
let:
  ends: host.facts.pci_tree.cards + host.facts.pci_tree.nics
  # Each end of a link counts the errors that it receives.
  owners: >-
    to_map(ends.map(e, e.upstream.map(a, [a, 'the bridge above ' + e.name])).flatten() + ends.map(e, [e.address, e.name]))
  counts: >-
    to_map(find_all(stdout, r'^\S+:TOTAL_ERR\w+ \d+$').map(line, [line.substring(0, line.lastIndexOf(':')), number(line.split(' ')[1])]))
# The files exist only where the firmware leaves error reporting (AER) to the kernel.
skip_if: size(counts) == 0
register:
  pci_errors: counts
advice: Check that /sys is mounted here.
