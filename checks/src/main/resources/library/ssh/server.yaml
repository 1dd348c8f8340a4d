id: temporary-sshd
name: A temporary sshd accepts the peer's throwaway key
params:
  mpi_ssh_port: {type: integer, default: 62216, min: 1, description: "The first port to try; the next 31 follow."}
  key_lifetime: {type: duration, default: 2h}
files:
  known_hosts: "* {{ peer.facts.ssh_keys.host }}\n"
run: |
  sshd=$(command -v sshd) || { echo 'sshd: not found' >&2; exit 127; }
  cd {{ workdir }} || exit
  if [ ! -d /run/sshd ] && [ -w /run ]; then : > made-run-sshd; mkdir -m 755 /run/sshd; fi
  lifetime={{ seconds(key_lifetime) }}
  expiry=$(date -d "@$(($(date +%s) + lifetime))" +%Y%m%d%H%M%S) || exit
  printf 'restrict,expiry-time="%s" %s\n' "$expiry" {{ peer.facts.ssh_keys.client }} > authorized_keys
  # Without PAM, sshd refuses even a key to an account whose password is locked, as root's is in some images.
  if grep -qs "^$(id -un):!" /etc/shadow; then set -- -o UsePAM=yes; fi
  for port in {{ lists.range(32).map(i, mpi_ssh_port + i) }}; do
    "$sshd" -D -e -f /dev/null -p "$port" -h "$PWD/host_key" -o ListenAddress={{ host.facts.iface.address }} \
      -o AuthorizedKeysFile="$PWD/authorized_keys" -o AuthenticationMethods=publickey \
      -o PermitRootLogin=prohibit-password -o StrictModes=no -o PidFile=none "$@"
  done
undo: "[ ! -e {{ workdir }}/made-run-sshd ] || [ ! -d /run/sshd ] || rmdir /run/sshd"
background:
  ready: stderr.matches(r'Server listening on \S+ port \d+\.')
  timeout: 30s
register:
  sshd: >-
    {'port': number(find_all(stderr, r'Server listening on \S+ port (\d+)\.')[0])}
advice: The temporary sshd needs OpenSSH 7.7 or later in the container, and a free port at or above mpi_ssh_port.
