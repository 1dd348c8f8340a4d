# What --image IMAGE puts before a playbook's own stages.
params:
  container_image: {type: string}
  container_engine: {type: string, default: "", description: "By default, docker or podman: the first that works."}
  container_runtime:
    type: string
    default: auto
    description: Empty for the engine's default. auto gives the cards as the vendor whose tool is on the node does.
  container_args: {type: list, default: [], description: "More arguments for `run`, such as volumes."}
  image_pull: {type: string, default: missing, choices: [missing, always, never]}
  pull_timeout: {type: duration, default: 60m}
stages:
  - id: container
    name: Image and container
    checks:
      - id: container-engine
        name: A container engine answers
        run: |
          for engine in {{ container_engine == '' ? ['docker', 'podman'] : [container_engine] }}; do
            "$engine" info >/dev/null && { echo "$engine"; found=1; break; }
          done
          for tool in ${found:+nvidia-smi hy-smi npu-smi rocm-smi}; do ! command -v "$tool" >/dev/null || echo "$tool"; done
        register:
          container_tool: find_all(stdout, '^.+$')[0]
          container_cards: (find_all(stdout, '^.+-smi$') + [''])[0]
        expect:
          - that: stdout != ''
            severity: unknown
            say: no container engine answers, so nothing could be checked
            expected: docker or podman
            observed: "{{ find_all(stderr, '^.+$') }}"
        advice: Install or start Docker or Podman, and let the SSH user use it.
      - id: image
        name: The image is on the node
        needs: [container-engine]
        run: |
          engine={{ container_tool }} image={{ container_image }}
          present() { "$engine" image inspect --format 'image \{{.Id}}' "$image"; }
          case {{ image_pull }} in
            never) present ;;
            missing) present 2>/dev/null || { "$engine" pull "$image" 2>&1 && present; } ;;
            always) "$engine" pull "$image" 2>&1 && present ;;
          esac
        timeout: "{{ pull_timeout }}"
        progress: true
        register:
          # Docker writes the hash's name before it, and Podman does not.
          container_image_id: find_all(stdout, r'^image (?:sha256:)?(\S+)$')[0]
        expect:
          - that: count(stdout, r'^image \S+$') > 0
            say: "{{ container_image }} {{ image_pull == 'never' ? 'is not on the node, and --pull is never' : 'could not be pulled' }}"
            expected: the image
            observed: no image
            stop: true
          - note: "{{ container_image }} is {{ find_all(stdout, r'^image (\\S+)$')[0] }}"
        advice: >-
          Check the image's name, and that the node can reach its registry and is logged in to it. On a node without
          that access, load the image from a file and pass --pull never.
      - id: container-shell
        name: The container starts
        needs: [image]
        let:
          name: "'checkrun-' + run.id + '-' + string(host.index)"
          # --privileged gives the device nodes. The driver's own files must come from the node.
          by_vendor: >-
            {'': ['--runtime=mthreads'],
             'nvidia-smi': host.?facts.?container_tool.orValue('').endsWith('podman') ? ['--device=nvidia.com/gpu=all'] : ['--gpus=all'],
             'hy-smi': ['--volume=/opt/hyhal:/opt/hyhal:ro'],
             'npu-smi': ['/usr/local/Ascend/driver', '/usr/local/dcmi', '/usr/local/bin/npu-smi'].map(p, '--volume=' + p + ':' + p + ':ro'),
             'rocm-smi': []}
        # Our shell is the main process, so the container ends with it, and with its lease if the controller is gone.
        enter:
          - "{{ container_tool }}"
          - run
          - -i
          - --rm
          - >-
            {{ container_runtime == 'auto' ? by_vendor[host.?facts.?container_cards.orValue('')]
               : container_runtime == '' ? [] : ['--runtime=' + container_runtime] }}
          - --privileged
          - --network=host
          - --ipc=host
          - --name
          - "{{ name }}"
          - "{{ container_args }}"
          - --entrypoint
          - sh
          - "{{ container_image }}"
        timeout: 5m
        # Only for a container that does not end by itself. Until then its processes get their grace period.
        undo: |
          engine={{ container_tool }} name={{ name }} left={{ math.least(seconds(kill_grace) + 2, 12) }}
          while "$engine" container inspect "$name" >/dev/null 2>&1; do
            [ "$left" -gt 0 ] || { "$engine" kill "$name"; exec "$engine" rm -f "$name"; }
            left=$((left - 1))
            sleep 1
          done
        advice: >-
          Check that the container runtime is installed and known to the engine. If it has another name or is the
          default already, pass -e container_runtime=NAME, or leave it empty.
