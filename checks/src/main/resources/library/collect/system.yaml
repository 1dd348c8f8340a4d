use: collect/settings
id: system-settings
name: The system's settings can be read
with:
  groups: [system, kernel, cpu, numa, memory, iommu, limits, clock, mounts]
timeout: 30s
run: |
  cd {{ sysroot + '/' }} || exit
  say() {
    name=$1; shift
    for file; do
      value=
      [ ! -e "$file" ] || read -r value <"$file" || [ -n "$value" ] || [ -r "$file" ] || echo "!$name /$file is not readable"
      printf '%s %s\n' "$name" "$value"
    done 2>/dev/null
  }
  kib() { case $1 in unlimited) echo "$2 $1" ;; *) echo "$2 $(($1 / 1024))" ;; esac; }
  say system.hostname proc/sys/kernel/hostname
  say system.product sys/class/dmi/id/product_name
  say system.bios sys/class/dmi/id/bios_version
  say kernel.release proc/sys/kernel/osrelease
  say kernel.numa_balancing proc/sys/kernel/numa_balancing
  say kernel.gpu_module sys/module/nvidia/version sys/module/amdgpu/version sys/module/mtgpu/version sys/module/h[yd]*cu/version
  say cpu.online sys/devices/system/cpu/online
  say cpu.governor sys/devices/system/cpu/cpu[0-9]*/cpufreq/scaling_governor
  say numa.nodes sys/devices/system/node/online
  say clock.source sys/devices/system/clocksource/*/current_clocksource
  say iommu.mode sys/kernel/iommu_groups/*/type | sort -u
  for unit in sys/class/iommu/*; do if [ -e "$unit" ]; then echo iommu.enabled yes; else echo iommu.enabled no; fi; done
  for module in sys/module/*peer*mem*; do [ ! -e "$module" ] || echo "kernel.peer_memory ${module##*/}"; done
  sed -n 's/^PRETTY_NAME="\{0,1\}\([^"]*\).*/system.os \1/p' etc/os-release 2>/dev/null
  sed -n '/^model name/{s/^[^:]*:/cpu.model/p;q;}' proc/cpuinfo
  sed -n 's/.*\[\(.*\)\].*/memory.transparent_hugepages \1/p' sys/kernel/mm/transparent_hugepage/enabled 2>/dev/null
  # The words that name this node's own disks and addresses are left out.
  (
    set -f
    words=$(cat proc/cmdline) || echo '!kernel.cmdline /proc/cmdline is not readable'
    for word in $words; do
      case $word in
        BOOT_IMAGE=* | BOOTIF=* | root=* | resume=* | ip=* | ifname=* | *hostname=* | *machine_id=* | *UUID=* | *uuid=* | rd.lvm.lv=*) ;;
        *) kept="${kept-} $word" ;;
      esac
    done
    printf 'kernel.cmdline%s\n' "${kept-}"
  )
  while read -r key value _; do
    case $key in
      MemTotal:) kib "$value" memory.total_mib ;;
      SwapTotal:) kib "$value" memory.swap_mib ;;
      HugePages_Total:) echo "memory.hugepages $value" ;;
      Hugepagesize:) echo "memory.hugepage_kib $value" ;;
    esac
  done <proc/meminfo || echo '!memory.total_mib /proc/meminfo is not readable'
  while read -r _ first second soft hard _; do
    case $first.$second in
      locked.memory) kib "$soft" limits.locked_kib ;;
      stack.size) kib "$soft" limits.stack_kib ;;
      open.files) echo "limits.open_files $hard" ;;
    esac
  done <proc/self/limits || echo '!limits.locked_kib /proc/self/limits is not readable'
  sort -s -k2,2 proc/mounts | {
    while read -r _ point type options _; do
      case $point:$type in
        */kubelet/*) ;;
        *:nfs | *:nfs4 | *:cifs | *:smb3 | *:lustre | *:gpfs | *:beegfs | *:ceph | *:wekafs | *glusterfs | *:fuse.juicefs)
          shared="${shared:+$shared; }$point $type ${options%%,*}" ;;
      esac
      [ "$point" != / ] || root=$type
    done
    printf 'mounts.root %s\nmounts.shared %s\n' "${root-}" "${shared-}"
    [ -r proc/mounts ] || echo '!mounts.shared /proc/mounts is not readable'
  }
  stat -f -c '%S %b %a %c %d %n' {{ sysroot + '/dev/shm' }} | { read -r size blocks _ && echo "mounts.shm_mib $((size * blocks / 1048576))"; }
  case $(timeout 3 chronyc -n tracking 2>/dev/null || timeout 3 timedatectl show 2>/dev/null) in
    *NTPSynchronized=yes*) echo clock.synchronised yes ;;
    *'Not synchronised'* | *[!n]NTP=yes*) echo clock.synchronised no ;;
    *'Leap status'*) echo clock.synchronised yes ;;
  esac
