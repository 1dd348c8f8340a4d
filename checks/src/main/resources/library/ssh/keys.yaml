id: throwaway-keys
name: Throwaway keys are made
# The private halves never leave the node, and go with the work folder.
run: |
  cd {{ workdir }} && for key in client_key host_key; do
    [ -f $key ] || ssh-keygen -q -t ed25519 -N '' -C checkrun -f $key || exit
    cat $key.pub
  done
timeout: 30s
parse: lines
register:
  ssh_keys: "{'client': out[0], 'host': out[1]}"
expect:
  - that: size(out) == 2 && out.all(key, key.matches(r'^ssh-ed25519 [\w+/=]+ checkrun$'))
    say: ssh-keygen did not make two public keys
advice: The temporary sshd needs OpenSSH's ssh-keygen, ssh and sshd in the container.
