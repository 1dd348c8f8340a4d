# Judges the variables of one library. docs/environment.md describes a catalogue's entries.
needs: [job-environment]
params:
  prefix: {type: string}
  catalogue: {type: list}
  more: {type: list, default: [], description: Further entries.}
  ignored_variables: {type: list, default: [], description: Globs for variables that are not judged.}
let:
  family: prefix.replace('_', '')
  # The cheap test comes first, since most jobs set nothing of most libraries. Sibling libraries are a letter apart.
  names: >-
    host.facts.job_env_names.filter(n, (n.upperAscii().startsWith(prefix) ||
        size(family) > 2 && !n.matches('^[A-Z]?CCL_') && nearest(n.split('_')[0], [family]) != '')
      && !ignored_variables.exists(p, glob(n, p)))
  known: >-
    size(names) == 0 ? {} :
    to_map((catalogue + more).map(e, e.names.map(n, [n.startsWith(prefix) ? n : prefix + n, e])).flatten(1))
  set: >-
    names.filter(n, n in known && n in host.facts.job_env).sort()
      .map(n, merge(known[n], {'name': n, 'value': host.facts.job_env[n], 'values': known[n].?values.orValue([]).map(v, string(v))}))
  strangers: >-
    names.filter(n, !(n in known)).sort()
      .map(n, {'name': n, 'near': nearest(n.substring(n.indexOf('_') + 1), known.map(k, k.substring(size(prefix))))})
expect:
  - each: set
    as: v
    allow_empty: true
    that: >-
      v.type == 'switch' ? v.value in ['0', '1'] :
      v.type == 'boolean' ? v.value.lowerAscii() in ['0', '1', 'true', 'false'] :
      v.type == 'choice' ? (v.?any_case.orValue(false) ? v.value.upperAscii() in v.values.map(x, x.upperAscii()) : v.value in v.values) :
      v.type == 'integer' ? (v.value.matches(r'^[-+]?\d{1,18}$')
        ? (!has(v.min) || int(v.value) >= v.min) && (!has(v.max) || int(v.value) <= v.max)
        : family != 'HA' && v.value.matches('^0[xX][0-9a-fA-F]+$')) :
      !has(v.pattern) || v.value.matches('^(?:' + v.pattern + ')$')
    say: >-
      {{ v.name }}={{ v.value }} is not valid: expected {{
      v.type == 'switch' ? '0 or 1' : v.type == 'boolean' ? '0, 1, true or false' : v.type == 'choice' ? 'one of ' + v.values.join(', ') :
      v.type == 'integer' ? 'a whole number' + (has(v.min) ? ' from ' + string(v.min) : '') + (has(v.max) ? ' to ' + string(v.max) : '') : v.form }}
    expected: a valid value
    observed: "{{ v.value }}"
  - each: set.filter(v, v.type == 'text' && size(v.values) > 0)
    as: v
    allow_empty: true
    that: v.value in v.values || nearest(v.value, v.values) == ''
    severity: warn
    say: "{{ v.name }}={{ v.value }} is not a known value; did you mean {{ nearest(v.value, v.values) }}?"
  - each: strangers
    as: v
    allow_empty: true
    that: v.near == ''
    severity: warn
    say: "{{ v.name }} is not a known variable; did you mean {{ prefix + v.near }}?"
    expected: "{{ prefix + v.near }}"
    observed: "{{ v.name }}"
  - each: set.filter(v, has(v.unless))
    as: v
    allow_empty: true
    that: host.facts.job_env[?prefix + v.unless].orValue('') != '1'
    severity: warn
    say: "{{ v.name }} has no effect, since {{ prefix + v.unless }} is 1"
  - each: set.filter(v, has(v.only_with))
    as: v
    allow_empty: true
    that: prefix + v.only_with in host.facts.job_env
    severity: warn
    say: "{{ v.name }} has no effect, since {{ prefix + v.only_with }} is not set"
advice: >-
  A library ignores what it cannot read, and says nothing. Correct the variable in the launch script or the job's
  manifest. If it is right for your version, add its name to ignored_variables.
