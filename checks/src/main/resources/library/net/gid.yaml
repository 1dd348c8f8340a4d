id: gid
name: Each training device has its RoCE v2 IPv4 GID at gid_index
params:
  gid_index: {type: integer, default: 3, min: 0}
  rdma_devices: {type: list, default: []}
  mccl_env: {type: map, default: {}}
  nccl_env: {type: map, default: {}}
# Where net/rdma found no port that is up, it has said so.
when: has(host.facts.rdma) && rdma.training.exists(p, p.up)
timeout: 30s
first_of:
  - run: |
      cd {{ sysroot + '/sys/class/infiniband' }} && {
        grep -sv '^[0:]*$' */ports/*/gids/* /dev/null; grep -s . */ports/*/gid_attrs/*/* /dev/null
      }; echo end
    parse: sysfs/infiniband
    usable: ports.all(p, size(p.gids) > 0)
  - argv: [show_gids]
    parse: show_gids
let:
  overrides: merge(mccl_env, nccl_env).filter(name, name.endsWith('CCL_IB_GID_INDEX'))
  overridden: size(overrides) > 0
  index: "overridden ? number(merge(mccl_env, nccl_env)[overrides[0]]) : gid_index"
  subnet: host.facts.?iface.?subnet.orValue('0.0.0.0/0')
  native: rdma.training.filter(p, p.?link_layer.orValue('') == 'InfiniBand')
  # A port with an address in iface's subnet must use that one; a port on another rail may use any of its own.
  ports: >-
    rdma.training.filter(p, p.up && !(p in native))
      .map(p, merge(p, {'gids': out.gids.filter(g, g.device == p.device && g.port == p.port)}))
      .map(p, merge(p, {'v2': p.gids.filter(g, has(g.ipv4) && g.?version.orValue('') == 'v2')}))
      .map(p, merge(p, {'near': p.v2.filter(g, in_subnet(g.ipv4, subnet))}))
      .map(p, merge(p, {'fit': (size(p.near) > 0 || (size(rdma_devices) == 0 && subnet != '0.0.0.0/0') ? p.near : p.v2).map(g, g.index),
                        'there': p.gids.filter(g, g.index == index)}))
  common: ports[0].fit.filter(i, ports.all(p, i in p.fit))
  setting: "overridden ? '-e ' + overrides[0].substring(0, 4).lowerAscii() + '_env=' + overrides[0] + '=' : '-e gid_index='"
expect:
  - each: ports
    as: port
    allow_empty: true
    that: index in port.fit
    say: >-
      {{ port.device }} has no RoCE v2 IPv4 GID for the training network at index {{ index }}; {{
        size(common) > 0 ? setting + string(common[0]) + ' would pass'
        : size(port.fit) > 0 ? 'its own is at index ' + string(port.fit[0]) + ', but no one index suits every training device'
        : 'it has none at any index' }}
    expected: >-
      RoCE v2 with an IPv4 address{{ size(port.near) > 0 ? ' in ' + subnet : '' }}
    observed: >-
      {{ size(port.there) == 0 ? 'no GID'
         : 'RoCE ' + port.there[0].?version.orValue('?') + ', ' + port.there[0].?ipv4.orValue(port.there[0].gid) }}
  - when: size(native) > 0
    note: "native InfiniBand needs no IPv4 GID: {{ native.map(p, p.device) }}"
advice: >-
  MCCL_IB_GID_INDEX or NCCL_IB_GID_INDEX must point at the RoCE v2 GID of the training address, in the job as in this test. If there is no
  such GID, give the NIC's interface an IPv4 address and check its RoCE configuration.
