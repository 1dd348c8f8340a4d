id: net-settings
name: The network's settings are read
run: |
  root={{ sysroot }}
  if command -v getent >/dev/null; then
    name=$(hostname)
    echo "name $name"
    getent ahostsv4 "$name" | while read -r address _; do echo "resolves $address"; done
  fi
  for device in {{ nics.map(n, n.device).distinct() }}; do
    folder=$root/sys/class/infiniband/$device
    # Where sysfs does not say which file is this device's, any will do.
    for verbs in "$folder"/device/infiniband_verbs/uverbs*; do
      for file in "$root"/dev/infiniband/${verbs##*/}; do
        [ ! -w "$file" ] || ! true <"$file" || echo "opens $device"
      done
    done 2>/dev/null
    for file in "$folder"/tc/*/traffic_class; do read -r value <"$file" && echo "qos $device class $value"; done 2>/dev/null
    for net in "$folder"/device/net/*; do
      for file in "$net"/ecn/roce_rp/enable/*; do read -r value <"$file" && echo "qos $device ecn ${file##*/}=$value"; done 2>/dev/null
      case " "{{ roce.join(' ') }}" " in *" $device "*)
        ! command -v mlnx_qos >/dev/null || mlnx_qos -i "${net##*/}" 2>/dev/null | while read -r line; do echo "qos $device $line"; done
      esac
    done
  done
  ibv_devinfo 2>&1
  true
timeout: 30s
parse: ibv_devinfo
let:
  nics: host.facts.?rdma_nics.orValue([])
  roce: nics.filter(n, n.?link_layer.orValue('') != 'InfiniBand').map(n, n.device)
  own: "to_map(roce.map(d, [d, find_all(stdout, '^qos (.*)').filter(line, line.startsWith(d + ' ')).join('\\n')]))"
register:
  net_settings: >-
    {'name': find_all(stdout, '^name (.*)'), 'resolves': find_all(stdout, '^resolves (.*)'),
     'opens': find_all(stdout, '^opens (.*)'), 'qos': own, 'verbs': out}
advice: These are read from sysfs, getent, mlnx_qos and ibv_devinfo. If it hangs, look at the name service first.
