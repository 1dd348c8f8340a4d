id: entry-script
name: The entry script activates HyperAcc
needs: [job-environment]
params:
  entry_script: {type: string, default: "", description: The Python file that the job runs.}
  job_python: {type: string, default: "", description: "The job's interpreter, or a script such as torchrun that names it."}
  frameworks:
    type: list
    default: ["torch*", "*lightning*", transformers, accelerate, deepspeed, megatron, timm, diffusers, datasets, mmcv, mmengine]
    description: Globs for the packages that must come after hyperacc.auto.
when: entry_script != '' || host.facts.job_env.exists(n, n.startsWith('HA_'))
env:
  IN_USE: "{{ host.facts.job_env.exists(n, n.startsWith('HA_')) }}"
  # The script is parsed and never run, and no package is imported.
  PROBE: |
    import ast, importlib.util, os, sys

    def imports(path: str, seen: set, line: int = 0) -> None:
        with open(path, "rb") as file:
            todo = list(ast.parse(file.read()).body)
        while todo:
            node = todo.pop(0)
            names = []
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names = [node.module + "." + alias.name for alias in node.names]
            elif not line or not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
                inner = list(ast.iter_child_nodes(node))
                # A function's imports run after the module's.
                todo = todo + inner if isinstance(node, ast.FunctionDef) else inner + todo
            for name in names:
                print("import", line or node.lineno, name)
                parts = name.split(".")
                for count in range(1, len(parts) + 1):
                    stem = os.path.join(sys.path[0], *parts[:count])
                    for local in (stem + ".py", stem + "/__init__.py"):
                        if os.path.isfile(local) and local not in seen and len(seen) < 200:
                            seen.add(local)
                            try:
                                imports(local, seen, line or node.lineno)
                            except (OSError, SyntaxError, ValueError):
                                pass

    script = sys.argv[1]
    sys.path[0] = os.path.dirname(os.path.realpath(script)) if script else "."
    print("package", "present" if importlib.util.find_spec("hyperacc") else "absent", sys.executable)
    if script:
        try:
            imports(script, set())
            print("script read")
        except (OSError, SyntaxError, ValueError) as error:
            print("script unreadable", error)
run: |
  script={{ entry_script }}
  [ "$IN_USE" = true ] || grep -qs 'import.*hyperacc\|hyperacc.*import' -- "$script" || exit 0
  python=$(command -v {{ job_python }}) && case ${python##*/} in
    python*) ;;
    *) python=$(head -n 1 "$python" | grep -o '^#! */[^ ]*/python[^ ]*' | cut -c 3- | tr -d ' ') ;;
  esac
  [ -n "$python" ] || python=$(command -v python3 || command -v python) || { echo 'package unknown'; exit 0; }
  "$python" -c "$PROBE" "$script"
timeout: 30s
severity: warn
on_unknown: warn
skip_if: rc == 0 && stdout == ''
let:
  modules: find_all(stdout, r'^import (\d+ \S+)').map(line, line.split(' '))
  at: lists.range(size(modules)).filter(i, (modules[i][1] + '.').startsWith('hyperacc.auto.'))
  early: "size(at) == 0 ? [] : modules.slice(0, at[0]).filter(m, frameworks.exists(p, glob(m[1].split('.')[0], p)))"
  obstacles: >-
    (stdout.contains('package absent') ? ['the package hyperacc is not installed for ' + find_all(stdout, '^package absent (.*)')[0]] : [])
    + (stdout.contains('script read') && size(at) == 0 ? [entry_script + ' does not import hyperacc.auto'] : [])
    + (size(early) > 0 ? [entry_script + ' imports ' + early[0][1].split('.')[0] + ' (line ' + early[0][0] + ') before hyperacc.auto'] : [])
  doubts: >-
    stdout.contains('package unknown') ? ['there is no python to ask'] :
    entry_script == '' ? ['the entry script is not known; name it with -e entry_script=FILE'] : find_all(stdout, '^script unreadable (.*)')
register:
  hyperacc_entry: "{'obstacles': obstacles, 'doubts': doubts}"
expect:
  - {each: obstacles, as: why, allow_empty: true, that: "why == ''", say: "HyperAcc cannot take effect: {{ why }}", expected: no obstacle, observed: "{{ why }}"}
  - {each: doubts, as: why, allow_empty: true, that: "why == ''", say: "whether HyperAcc is activated was not checked: {{ why }}", expected: an answer, observed: none}
advice: Install hyperacc, and make "import hyperacc.auto" the entry script's first import.
