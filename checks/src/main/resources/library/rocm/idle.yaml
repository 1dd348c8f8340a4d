id: idle
name: The cards are idle
params:
  label: {type: string}
  query: {type: string, description: "A script that prints each card's address, memory and use."}
  query_timeout: {type: duration, default: 30s}
  allowed_processes: {type: list, default: []}
  max_used_mib: {type: integer, default: 1024}
# The tools' process lists do not say which card is held, but the compute driver's sysfs does.
run: |
  {{ raw(query) }} || exit
  kfd={{ sysroot + '/sys/class/kfd/kfd' }} proc={{ sysroot + '/proc' }}
  for node in "$kfd"/topology/nodes/*; do
    read -r id <"$node/gpu_id" || continue
    for file in "$kfd"/proc/*/vram_"$id"; do
      read -r bytes <"$file" && [ "$bytes" != 0 ] || continue
      domain=0 place=0 pid=${file%/*}; pid=${pid##*/}
      while read -r key value; do
        case $key in domain) domain=$value ;; location_id) place=$value ;; esac
      done <"$node/properties"
      read -r name <"$proc/$pid/comm" || name=unnamed
      printf 'holder %04x:%02x:%02x.%x %s %s %s\n' "$domain" $((place >> 8)) $((place >> 3 & 31)) $((place & 7)) "$pid" "$bytes" "$name"
    done
  done 2>/dev/null
  true
timeout: "{{ query_timeout }}"
on_timeout: halt
parse: rocm-smi
let:
  # The kernel keeps 15 characters of a process's name.
  holders: >-
    find_all(stdout, r'^holder (\S+ \d+ \d+ .*)$').map(line, line.split(' ', 4))
      .map(w, {'address': w[0], 'title': w[3] + ' (pid ' + w[1] + ')', 'mib': number(w[2]) / 1048576.0,
               'allowed': allowed_processes.exists(a, glob(w[3], string(a)) || size(w[3]) == 15 && string(a).startsWith(w[3]))})
  cards: >-
    out.gpus.map(g, merge(g, {'name': label + ' ' + string(g.index), 'holders': holders.filter(h, h.address == g.?address.orValue(''))}))
      .map(g, merge(g, {'foreign': g.holders.filter(h, !h.allowed).map(h, h.title), 'allowed_mib': sum(g.holders.map(h, h.mib))}))
  unclaimed: cards.filter(g, size(g.foreign) == 0)
expect:
  - that: "!has(out.error)"
    say: "the cards cannot be queried: {{ out.error }}"
    expected: a list of cards
    observed: "{{ out.error }}"
    advice: Look at the driver and the kernel log first.
    stop: true
  - each: cards
    as: card
    that: size(card.foreign) == 0
    device: "{{ card.name }}"
    say: "{{ card.name }} is in use by {{ card.foreign }}"
    expected: no process
    observed: "{{ size(card.foreign) }}"
    in_use: true
  - each: unclaimed.filter(g, has(g.used_mib) || has(g.vram_pct))
    as: card
    allow_empty: true
    that: "has(card.used_mib) ? card.used_mib - card.allowed_mib <= max_used_mib : card.vram_pct <= 1"
    device: "{{ card.name }}"
    say: "{{ card.name }} holds memory that no listed process accounts for"
    expected: at most {{ max_used_mib }} MiB
    observed: "{{ has(card.used_mib) ? string(card.used_mib) + ' MiB' : string(card.vram_pct) + '%' }}"
    in_use: true
    advice: Look for a job on the host and stop it. If the memory stays held with no process, reset the card.
  - each: unclaimed.filter(g, has(g.use_pct) && size(g.holders) == 0)
    as: card
    allow_empty: true
    that: card.use_pct <= 10
    device: "{{ card.name }}"
    say: "{{ card.name }} is {{ card.use_pct }}% busy"
    in_use: true
  - each: (cards + host.facts.?gpu.?gpus.orValue([])).map(g, g.name).distinct()
    as: name
    that: cards.exists(g, g.name == name && (has(g.used_mib) || has(g.vram_pct)))
    severity: unknown
    device: "{{ name }}"
    say: "{{ name }} does not state its used memory"
    expected: a reading
    observed: none
    advice: Look at the driver and the kernel log first.
advice: >-
  Stop the training or inference job first: copy and collective results mean nothing beside it. If the process is a
  system one that belongs there, add its name to allowed_processes.
