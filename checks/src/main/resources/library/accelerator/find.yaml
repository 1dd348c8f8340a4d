id: accelerator
name: The node has accelerators
params:
  vendors: {type: list, default: [nvidia, musa, hygon, ascend, amd], description: "The kinds to look for, of nvidia, musa, hygon, ascend and amd."}
run: |
  for tool in nvidia-smi mthreads-gmi hy-smi npu-smi rocm-smi; do ! command -v $tool >/dev/null || echo "tool $tool"; done
  for mark in {{ sysroot + '/.dockerenv' }} {{ sysroot + '/run/.containerenv' }} {{ sysroot + '/var/run/secrets/kubernetes.io' }}; do
    [ ! -e "$mark" ] || echo container
  done
  cd {{ sysroot + '/sys/bus/pci/devices' }} 2>/dev/null && for d in *; do
    [ ! -e "$d/physfn" ] && read -r vendor <"$d/vendor" && read -r class <"$d/class" && read -r device <"$d/device" &&
      echo "pci $d $vendor $class $device"
  done 2>/dev/null
  true
timeout: 30s
let:
  # Hygon's and Huawei's ids are on their processors and NICs too, so the class decides. 02aa and 03aa are virtual functions.
  kinds: >-
    [{'vendor': 'nvidia', 'tool': 'nvidia-smi', 'pci': '0x10de 0x03.... '},
     {'vendor': 'musa', 'tool': 'mthreads-gmi', 'pci': '0x1ed5 0x03.... 0x..(?:[^a].|.[^a])'},
     {'vendor': 'hygon', 'tool': 'hy-smi', 'pci': '0x1d94 0x(?:0b40|0380|1200)'},
     {'vendor': 'ascend', 'tool': 'npu-smi', 'pci': '0x19e5 0x1200'},
     {'vendor': 'amd', 'tool': 'rocm-smi', 'pci': '0x1002 0x(?:03|1200)'}]
      .map(k, merge(k, {'installed': stdout.contains('tool ' + k.tool + '\n'),
                        'functions': find_all(stdout, '^pci (\\S+) ' + k.pci),
                        'screens': find_all(stdout, '^pci (\\S+) ' + k.pci.substring(0, 7) + '0x0300')}))
      .map(k, merge(k, {'compute': k.functions.filter(f, !(f in k.screens))}))
  # Strongest evidence first. A card that can drive a screen may be the processor's own, and a tool may be left over.
  ranked: >-
    kinds.filter(k, size(k.compute) > 0) + kinds.filter(k, k.installed && size(k.functions) > 0)
      + kinds.filter(k, k.installed) + kinds.filter(k, size(k.functions) > 0)
  found: ranked.filter(k, k.vendor in vendors)
  # Hygon's toolkit has a rocm-smi of its own.
  chosen: found.filter(k, size(k.functions) > 0 || size(ranked[0].functions) == 0 && (k.vendor != 'amd' || !stdout.contains('tool hy-smi')))
  commands: "{'hygon': 'dcu', 'ascend': 'npu'}"
register:
  accelerator: >-
    size(chosen) == 0 ? {'vendor': 'none', 'on_bus': [], 'in_container': stdout.matches('(?m)^container$')} :
    {'vendor': chosen[0].vendor, 'on_bus': size(chosen[0].compute) > 0 ? chosen[0].compute : chosen[0].functions,
     'in_container': stdout.matches('(?m)^container$')}
expect:
  - that: size(chosen) > 0
    severity: unknown
    say: >-
      no accelerator was found{{ size(ranked) > 0 ? ' of these kinds; this node has ' + ranked[0].vendor + ' cards' : '' }}
    expected: "a card on the PCI bus, or its tool: {{ kinds.filter(k, k.vendor in vendors).map(k, k.tool) }}"
    observed: none
    advice: >-
      {{ size(ranked) > 0 ? 'Use checkrun ' + commands[?ranked[0].vendor].orValue('gpu') + ' health for these cards.'
         : 'If the node should have cards, look at lspci and the kernel log. A container must be given its cards and their tool.' }}
    stop: true
  - that: size(found.filter(k, size(k.compute) > 0).map(k, k.vendor).distinct()) <= 1
    severity: unknown
    say: the node has cards of several vendors, and only those of {{ chosen[0].vendor }} were checked
    advice: Check one kind at a time, as with -e vendors={{ chosen[0].vendor }}.
advice: Check that /sys is mounted here.
