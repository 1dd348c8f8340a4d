description: What can be read of the network without traffic. It follows net/lists/node.
checks:
  - use: net/ibstat
  - use: net/rate
  - use: net/settings
  - {use: net/access, needs: [net-settings]}
  - {use: net/mtu, needs: [net-settings]}
  - {use: net/own-name, needs: [net-settings]}
  - {use: net/qos, needs: [net-settings]}
  - use: net/log
