# shellcheck shell=sh disable=SC2154
# The operating system, processors, memory and disks.
put proc/uptime '864000.00 55296000.00'
