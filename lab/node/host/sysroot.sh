# shellcheck shell=sh disable=SC2154
# The operating system, processors, memory and disks.
put proc/uptime '864000.00 55296000.00'
if has kernel-differs; then release=5.15.0-119-generic; else release=5.15.0-105-generic; fi
put proc/sys/kernel/osrelease $release
put proc/sys/kernel/hostname "$name"
put proc/sys/kernel/numa_balancing 0
put proc/cmdline "BOOT_IMAGE=/vmlinuz-$release root=UUID=00000000-0000-4000-8000-$((100000000000 + number)) ro iommu=pt"
put etc/os-release 'PRETTY_NAME="Simulated Linux 1.10"'
put proc/cpuinfo 'processor	: 0' 'model name	: Simulated CPU'
if ! has no-dmi; then
  if has system-bios-differs; then put sys/class/dmi/id/bios_version 2.1; else put sys/class/dmi/id/bios_version 2.10; fi
  put sys/class/dmi/id/product_name 'Simulated Server'
fi

locked=unlimited files=1048576 capabilities=0000000000000000 memory=2113400000
! has memlock-low || locked=65536
! has open-files-low || files=4096
! has privileged || capabilities=000001ffffffffff
! has host-memory-lost || memory=1981300000
put proc/self/limits 'Limit                     Soft Limit           Hard Limit           Units' \
  'Max stack size            8388608              unlimited            bytes' \
  "Max open files            1024                 $files              files" \
  "Max locked memory         $locked            $locked            bytes"
put proc/self/status "CapEff:	$capabilities"
put proc/meminfo "MemTotal:       $memory kB" 'SwapTotal:             0 kB' 'HardwareCorrupted:     0 kB' \
  'HugePages_Total:       0' 'Hugepagesize:       2048 kB'
! has numa-calls-filtered || put proc/self/status 'Seccomp:	2'
has no-huge-pages || put sys/kernel/mm/transparent_hugepage/enabled 'always [madvise] never'

put etc/fstab '# Simulated' '/dev/sda2 / ext4 defaults 0 1' 'storage:/export	/shared	nfs4	defaults,_netdev	0 0'
put proc/mounts '/dev/sda2 / ext4 rw,relatime 0 0' 'tmpfs /dev/shm tmpfs rw,nosuid,nodev 0 0' '/dev/md0 /scratch xfs rw,noatime 0 0'
if has storage-read-only; then access=ro; else access=rw; fi
has storage-unmounted || put proc/mounts "storage:/export /shared nfs4 $access,vers=4.2,hard 0 0"
folder shared

system=sys/devices/system
put $system/cpu/online 0-1
put $system/node/online 0-1
source=tsc governor=performance uncorrected=0 corrected=3 state=live
! has virtual-machine || source=kvm-clock
! has clock-source-slow || source=hpet
! has governor-powersave || governor=powersave
! has edac-uncorrected || uncorrected=2
! has edac-corrected || corrected=48211
! has nvme-dead || state=dead
put $system/clocksource/clocksource0/current_clocksource $source
if ! has virtual-machine; then
  put $system/cpu/cpu0/cpufreq/scaling_governor $governor
  put $system/cpu/cpu1/cpufreq/scaling_governor $governor
  put $system/edac/mc/mc0/ue_count $uncorrected
  put $system/edac/mc/mc0/ce_count $corrected
  folder sys/class/iommu/dmar0
  for drive in 0 1; do
    put sys/class/nvme/nvme$drive/transport pcie
    put sys/class/nvme/nvme$drive/state $state
    ! has nvme-missing nvme-driverless || break
    state=live
  done
fi
! has nvme-driverless || pci_function 0000:e1:00.0 0x144d 0xa80a 0x010802 16.0 4 16.0
