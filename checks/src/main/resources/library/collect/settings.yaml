# The other checks here add a command. It prints "NAME VALUE" for each device, and "!NAME WHY" for what it cannot read.
id: settings
params:
  groups: {type: list, description: The first parts of the names that this check lists.}
  known_settings: {type: map}
let:
  found: >-
    known_settings.filter(name, name.split('.')[0] in groups)
      .map(name, {'name': name, 'values': find_all(stdout, '^' + name + r' +(\S.*?) *$'), 'why': find_all(stdout, '^!' + name + ' (.*)')})
# Devices that disagree are counted, so that one more odd device is another value.
show: >-
  to_map(found.map(s, [s.name, size(s.why) > 0 ? '' : size(s.values) == 0 ? 'absent' : size(s.values.distinct()) == 1 ? s.values[0] :
    s.values.distinct().sort().map(v, v + ' (' + string(size(s.values.filter(other, other == v))) + ')').join(', ')]))
expect:
  - each: found
    as: setting
    that: size(setting.why) == 0
    severity: unknown
    say: "{{ setting.name }} cannot be read: {{ setting.why[0] }}"
    expected: a value
    observed: none
advice: Some settings are for root alone. Run as root, as with -b.
