id: job-environment
name: The job's variables are read
params:
  launch_env: {type: map, default: {}, description: "Variables to judge on top of the shell's own, as a launch script would set them."}
# Only the libraries' own values are recorded: the others may be secrets.
run: |
  tr '\n\000' ' \n' </proc/$$/environ | while IFS= read -r entry; do
    name=${entry%%=*}
    case $name in
      *_TOKEN* | *_PASSW* | *_SECRET* | *_KEY) ;;
      HA_* | [NMH]CCL_* | MUSA_* | GLOO_SOCKET_IFNAME) printf '%s\n' "$entry" ;;
      *) printf '%s\n' "$name" ;;
    esac
  done
timeout: 30s
let:
  # The libraries take an empty value for none.
  given: >-
    merge(to_map(find_all(stdout, r'^([^=\n]+=.+)').map(line, line.split('=', 2))), to_map(launch_env.map(n, [n, string(launch_env[n])])))
register:
  job_env: given
  job_env_names: (find_all(stdout, r'^([^=\n]+)') + launch_env.map(n, n)).distinct()
expect:
  - that: stdout != ''
    severity: unknown
    say: the environment could not be read
advice: Check that /proc is mounted here.
