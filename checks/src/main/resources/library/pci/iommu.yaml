id: pci-iommu
name: The IOMMU does not translate the cards' traffic
# A virtual machine has no choice, and Moore Threads' driver maps host memory through the IOMMU.
when: "!host.facts.pci_tree.virtual && host.facts.?accelerator.?vendor.orValue('') != 'musa'"
let:
  translated: (host.facts.pci_tree.cards + host.facts.pci_tree.nics).filter(e, e.iommu.startsWith('DMA'))
expect:
  - that: size(translated) == 0
    severity: warn
    device: "{{ translated.map(e, e.name) }}"
    say: the IOMMU translates the traffic of {{ translated.map(e, e.name) }}, which can slow or hang peer-to-peer copies
    expected: identity, or no IOMMU
    observed: "{{ translated[0].iommu }}"
advice: Add iommu=pt to the kernel's command line, unless the vendor of this platform asks for translation.
