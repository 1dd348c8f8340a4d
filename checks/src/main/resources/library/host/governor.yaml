id: cpu-governor
name: The processors run at full speed
needs: [host-read]
params:
  cpu_governors: {type: list, default: [performance]}
let:
  governors: find_all(host_text, r'/scaling_governor:(\S+)')
expect:
  # A virtual machine has no governor, and then the check does not apply.
  - when: size(governors) > 0
    each: governors.distinct()
    as: governor
    that: governor in cpu_governors
    severity: "{{ governor in ['ondemand', 'schedutil', 'conservative'] ? 'warn' : 'fail' }}"
    device: ""
    say: "{{ size(governors.filter(g, g == governor)) }} of {{ size(governors) }} processors have the governor {{ governor }}"
    expected: "{{ cpu_governors }}"
    observed: "{{ governor }}"
advice: Run cpupower frequency-set -g performance, and make it last. If the governor is meant, add it to cpu_governors.
