# What --container NAME puts before a playbook's own stages.
params:
  container_name: {type: string}
  container_engine: {type: string, default: "", description: "By default, docker or podman: whichever runs the container."}
stages:
  - id: container
    name: Container
    checks:
      - id: container-running
        name: The container is running
        run: |
          for engine in {{ container_engine == '' ? ['docker', 'podman'] : [container_engine] }}; do
            state=$("$engine" container inspect --format '\{{.State.Running}} \{{.Image}}' {{ container_name }})
            case $state in
              true*) echo "$engine ${state#true }"; exit ;;
              false*) echo "$engine: the container has stopped" >&2 ;;
            esac
          done
          true
        register:
          container_tool: find_all(stdout, r'^(.+) \S*$')[0]
          container_image_id: find_all(stdout, r' (?:sha256:)?(\S*)$')[0]
        expect:
          - that: stdout != ''
            severity: unknown
            say: no container named {{ container_name }} is running, so nothing could be checked
            expected: a running container
            observed: "{{ find_all(stderr, '^.+$') }}"
        advice: >-
          Start the container, or let checkrun start one with --image IMAGE. The SSH user must be allowed to use Docker
          or Podman.
      - id: container-shell
        name: A shell opens in the container
        needs: [container-running]
        enter: ["{{ container_tool }}", exec, -i, "{{ container_name }}", sh]
        advice: The container needs a POSIX sh on its PATH.
