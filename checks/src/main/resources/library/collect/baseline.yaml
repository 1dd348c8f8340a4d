id: baseline
name: The settings meet the baseline
params:
  format: {type: integer, choices: [1]}
  settings: {type: map, description: "For each name a value, {min, max}, or a list of either."}
  known_settings: {type: map}
  baseline_gate: {type: boolean, default: false}
let:
  zeros: "'00000000000000000000'"
  rules: >-
    settings.map(name, {'name': name, 'value': host.shown[?name].orValue(''), 'options': [settings[name]].flatten()})
      .map(r, merge(r, {'texts': r.options.filter(o, type(o) != map).map(o, string(o)), 'ranges': r.options.filter(o, type(o) == map),
                        'parts': r.value.matches(r'^.+ \(\d+\), .+ \(\d+\)$') ? find_all(r.value, r'(?:^|, )(.+?) \(\d+\)') : [r.value]}))
  # A decimal number has lost its spelling on the way here: 1.10 would be judged as 1.1.
  faulty: >-
    rules.filter(r, !(r.name in known_settings) || size(r.options) == 0 || r.options.exists(o, type(o) == double || o == '')
      || r.ranges.exists(o, size(o) == 0 || o.exists(k, !(k in ['min', 'max']) || type(o[k]) == double || !string(o[k]).matches(r'^\d{1,19}(\.\d{1,19})*$'))))
      .map(r, r.name)
  # A bound is compared part by part, as a version is, and to as many parts as it has.
  judged: >-
    rules.filter(r, !(r.name in faulty)).map(r, merge(r, {
      'wanted': r.options.map(o, type(o) != map ? string(o) :
        ['min', 'max'].filter(k, k in o).map(k, (k == 'min' ? 'at least ' : 'at most ') + string(o[k])).join(' and ')).join(' or '),
      'met': r.value in r.texts || r.parts.all(part, part in r.texts || r.ranges.exists(o, o.all(k,
        part == 'unlimited' ? k == 'min' :
        find_all(part, r'^[^\d]*(\d{1,19}(?:\.\d{1,19})*)').exists(digits,
          [[digits + '.0.0.0.0', string(o[k])].map(text,
              text.split('.').slice(0, math.least(size(text.split('.')), size(string(o[k]).split('.')))).map(n, zeros.substring(size(n)) + n).join(''))]
            .exists(pair, k == 'min' ? pair[0] >= pair[1] : pair[0] <= pair[1])))))}))
expect:
  - that: format == 1 && size(settings) > 0
    severity: unknown
    say: the baseline names no setting
  - each: faulty
    as: name
    allow_empty: true
    that: "false"
    severity: unknown
    say: >-
      {{ name in known_settings ? 'the rule for ' + name + ' is not understood; a number with a point needs quotes'
         : 'the baseline names ' + name + ', which is no setting' }}
    expected: a setting with a value, a list, or min and max
    observed: "{{ settings[name] }}"
    advice: Correct the baseline. checkrun collect --against FILE names the line.
  - each: judged
    as: rule
    allow_empty: true
    that: rule.met
    severity: "{{ !baseline_gate ? 'warn' : rule.value in ['', 'absent'] ? 'unknown' : 'fail' }}"
    say: "{{ rule.name }} {{ rule.value == '' ? 'cannot be read' : 'is ' + rule.value }}, and should be {{ rule.wanted }}"
    expected: "{{ rule.wanted }}"
    observed: "{{ rule.value == '' ? 'unreadable' : rule.value }}"
advice: Change the setting on the node, or the baseline if the node is right.
