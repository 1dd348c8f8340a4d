id: container-gpus
name: A container is given the cards
params:
  training_image: {type: string, default: "", description: An image that is on the node. Without one the check does not apply.}
  container_engine: {type: string, default: ""}
  gpu_container_args: {type: list, default: [], description: "The arguments of `run` that give the cards, in place of the vendor's usual ones."}
  gpus_per_node: {type: integer, default: 8}
when: training_image != ''
needs: [accelerator]
where: host
run: |
  for engine in {{ container_engine == '' ? ['docker', 'podman'] : [container_engine] }} ''; do
    [ -n "$engine" ] || { echo checkrun-no-engine; exit; }
    ! "$engine" info >/dev/null || break
  done
  "$engine" image inspect {{ training_image }} >/dev/null || { echo checkrun-no-image; exit; }
  case $engine in
    *podman) set -- {{ size(gpu_container_args) > 0 ? gpu_container_args : kind.?podman.orValue(kind.args) }} ;;
    *) set -- {{ size(gpu_container_args) > 0 ? gpu_container_args : kind.args }} ;;
  esac
  "$engine" run --rm --network=none --name {{ name }} "$@" --entrypoint sh {{ training_image }} \
    -c {{ 'PATH=$PATH:/opt/rocm/bin:/opt/hyhal/bin:/usr/local/bin; exec timeout 60 ' + kind.query }}
timeout: 3m
let:
  name: "'checkrun-gpus-' + run.id + '-' + string(host.index)"
  kind: >-
    {'nvidia': {'args': ['--gpus=all'], 'podman': ['--device=nvidia.com/gpu=all'], 'query': 'nvidia-smi -L', 'card': r'^GPU (\d+)'},
     'musa': {'args': ['--runtime=mthreads', '--env=MTHREADS_VISIBLE_DEVICES=all'], 'query': 'mthreads-gmi -L', 'card': r'^\s*GPU\s*(\d+)'},
     'amd': {'args': ['--device=/dev/kfd', '--device=/dev/dri'], 'query': 'rocm-smi --showid', 'card': r'^GPU\[(\d+)\]'},
     'hygon': {'args': ['--device=/dev/kfd', '--device=/dev/mkfd', '--device=/dev/dri', '--volume=/opt/hyhal:/opt/hyhal:ro'],
               'query': 'hy-smi', 'card': r'^(\d+)\s'},
     'ascend': {'args': ['--runtime=ascend', '--env=ASCEND_VISIBLE_DEVICES=0-' + string(gpus_per_node - 1)],
                'query': 'npu-smi info -l', 'card': r'^\s*NPU ID\s*:\s*(\d+)'}}[accelerator.vendor]
  seen: size(find_all(stdout, kind.card).distinct())
expect:
  - that: "!stdout.startsWith('checkrun-no-')"
    severity: unknown
    say: "{{ stdout.contains('no-engine') ? 'no container engine answers' : training_image + ' is not on the node' }}"
    expected: an engine that has the image
    observed: "{{ stderr.trim() }}"
    advice: Start Docker or Podman, let this login use it, and pull the image.
    stop: true
  - that: seen > 0 && seen >= gpus_per_node
    say: a container of {{ training_image }} sees {{ seen }} of {{ gpus_per_node }} cards
    expected: "{{ gpus_per_node }} cards"
    observed: "{{ seen }}"
advice: >-
  Install the vendor's container toolkit, register it with the engine and restart that. If your jobs get their cards
  with other arguments, set gpu_container_args.
