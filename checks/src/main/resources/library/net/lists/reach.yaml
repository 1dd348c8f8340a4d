description: Whether two nodes reach each other, and the temporary sshd between them.
checks:
  - {use: net/management, side: both, needs: [interface]}
  - id: ping-management
    name: The nodes reach each other on the management network
    use: net/ping
    with: {address: "{{ peer.facts.management.address }}", plane: management, from: ""}
    side: both
    needs: [management-address]
  - id: ping-training
    name: The nodes reach each other on the training network
    use: net/ping
    with: {address: "{{ peer.facts.iface.address }}", plane: training, from: "{{ iface }}"}
    side: both
    needs: [interface]
  - {use: ssh/keys, side: both, when: temporary_sshd, needs: [interface]}
  - {use: ssh/server, side: both, needs: [throwaway-keys]}
  - {use: net/hostname, side: both}
