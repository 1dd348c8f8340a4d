id: launcher
name: The node can start ranks on the others
params:
  launcher: {type: string, default: ssh, choices: [ssh, srun, kubectl]}
  temporary_sshd: {type: boolean, default: false}
  pod_container: {type: string, default: "", description: "For kubectl, if it is not the pod's default."}
files:
  members: |
    {{ group.map(m, [m.facts.iface.address, m.name, string(temporary_sshd ? m.facts.sshd.port : m.vars.mpi_ssh_port), m.workdir].join(' ')).join('\n') }}
  known_hosts: |
    {{ temporary_sshd ? group.map(m, '* ' + m.facts.ssh_keys.host).join('\n') : '' }}
  settings: |
    {{ launcher }} {{ temporary_sshd }} {{ pod_container }}
  # To mpirun it looks like ssh: options, an address, and a command.
  launch: |
    #!/bin/sh
    dir=${0%/*}
    while case $1 in -*) shift ;; *) false ;; esac; do :; done
    read -r launcher temporary container <"$dir/settings"
    while read -r address name port tmp; do [ "$address" != "$1" ] || break; done <"$dir/members"
    [ "$address" = "$1" ] || { echo "$1 is not in this test" >&2; exit 255; }
    shift
    command="env TMPDIR='$tmp' sh -c '$(printf '%s\n' "$*" | while IFS= read -r rest; do
      while [ "${rest#*\'}" != "$rest" ]; do printf "%s'\\\\''" "${rest%%\'*}"; rest=${rest#*\'}; done; printf '%s\n' "$rest"; done)'"
    case $launcher:$temporary in
      # Open MPI would take these for a launch of Slurm's own.
      srun:*) exec srun --jobid="$SLURM_JOB_ID" --overlap --mpi=none --cpu-bind=none --quiet -N 1 -n 1 -w "$name" \
        env -u SLURM_JOBID -u SLURM_NODELIST -u SLURM_STEP_ID sh -c "$command" ;;
      kubectl:*) exec kubectl exec "$name" ${container:+"--container=$container"} -- sh -c "$command" ;;
      *:true) set -- -F /dev/null -i "$dir/client_key" -o IdentitiesOnly=yes -o UserKnownHostsFile="$dir/known_hosts" ;;
      *) set -- -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null ;;
    esac
    exec ssh -p "$port" "$@" -o BatchMode=yes -o ConnectTimeout=15 -o LogLevel=error "$address" "$command"
run: |
  command -v {{ launcher }} >/dev/null || { echo {{ launcher + ': not found' }} >&2; exit 127; }
  chmod u+x {{ workdir }}/launch
advice: A node needs srun, or a pod needs kubectl and the right to exec into its peers. --start-sshd needs neither.
