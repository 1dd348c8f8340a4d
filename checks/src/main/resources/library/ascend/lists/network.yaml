description: The chips' own RoCE ports, which the host's RDMA tools do not see.
checks:
  - {use: ascend/ports, needs: [ascend-query]}
  - id: ascend-addresses
    name: Every chip's RoCE port has an address of its own
    use: ascend/hccn
    needs: [ascend-ports]
    with: {hccn_topics: [ip]}
    let:
      addresses: out.ports.map(p, p.?address.orValue('0.0.0.0')).filter(a, a != '0.0.0.0')
    expect:
      - each: out.ports
        as: npu
        that: size(addresses.filter(a, a == npu.?address.orValue(''))) == 1
        say: the RoCE port of NPU {{ npu.index }} has no IPv4 address of its own
        expected: an address that no other port has
        observed: "{{ npu.said }}"
    advice: Set it with hccn_tool -i N -ip -s address ADDRESS netmask MASK.
