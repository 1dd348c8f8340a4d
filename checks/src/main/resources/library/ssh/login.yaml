id: peer-login
name: Each node logs in to the other without a password
params:
  ssh: {type: list, description: "The client and its options, as mpirun will use them."}
  mpi_ssh_port: {type: integer, default: 62216, min: 1}
  temporary_sshd: {type: boolean, default: false}
argv: ["{{ ssh }}", "{{ peer.facts.iface.address }}", hostname]
timeout: 60s
ok_codes: [1, 255]
let:
  address: peer.facts.iface.address
  said: stderr.trim().split('\n')
expect:
  - that: address != host.facts.iface.address
    device: "{{ host.facts.iface.name }}"
    say: both nodes have the training address {{ address }}
    advice: Give each node an address of its own, and check that the inventory does not list one node under two names.
    stop: true
  - when: ssh[0] != 'ssh'
    that: rc == 0
    say: the scheduler cannot start a process on {{ peer.name }} from here
    observed: "{{ said[size(said) - 1] }}"
    advice: A node needs srun, or a pod needs kubectl and the right to exec into its peers. --start-sshd needs neither.
    stop: true
  - that: rc == 0
    say: cannot log in to {{ peer.name }} at {{ address }} port {{ ssh[2] }}
    expected: a login without a password
    observed: "{{ said[size(said) - 1] }}"
    stop: true
  - that: peer.facts.node_name in find_all(stdout, r'^(\S+)\s*$')
    say: "{{ address }} is answered by another machine than {{ peer.name }}"
    expected: "{{ peer.facts.node_name }}"
    observed: "{{ stdout }}"
    advice: >-
      Look for an address conflict on the training network, or an sshd on this port that belongs to another container.
advice: |
  {{ temporary_sshd ? 'The temporary sshd did not let the peer in. Check the firewall, and that the account is not locked.' :
  'mpirun needs this login. Let checkrun start a temporary sshd with --start-sshd, or run this in both containers:\n'
  + '  mkdir -p /root/.ssh\n'
  + '  chmod 700 /root/.ssh\n'
  + '  [ -f /root/.ssh/id_rsa ] || ssh-keygen -t rsa -N \'\' -f /root/.ssh/id_rsa\n'
  + '  mkdir -p /run/sshd\n'
  + '  /usr/sbin/sshd\n'
  + 'Add each node\'s /root/.ssh/id_rsa.pub to the other\'s /root/.ssh/authorized_keys, then:\n'
  + '  chmod 600 /root/.ssh/authorized_keys\n'
  + '  ssh -p ' + string(peer.vars.mpi_ssh_port) + ' -o StrictHostKeyChecking=no root@' + address + ' hostname' }}
