id: runtime
name: The toolkit states its version
params:
  toolkit: {type: string}
  home: {type: string, description: Its usual folder.}
  files: {type: list, description: In that folder. The first that holds a version decides.}
  rocm_path: {type: string, default: "", description: "The folder of ROCm or DTK, if it is not the usual one."}
run: |
  for file in {{ version_files.map(f, sysroot + f) }}; do
    version=; read -r version <"$file"; echo "$version"
  done 2>/dev/null
let:
  version_files: "files.map(f, (rocm_path == '' ? home : rocm_path) + '/' + f)"
  versions: find_all(stdout, r'(\d+\.\d+\S*)')
register:
  runtime: "size(versions) > 0 ? {'version': versions[0]} : {}"
expect:
  # Many hosts leave the toolkit to their containers.
  - that: size(versions) > 0
    severity: warn
    say: no {{ toolkit }} version was found
    expected: a version in {{ version_files }}
    observed: none
show:
  runtime: toolkit + ' ' + versions[0]
advice: Check inside the training container, or set rocm_path to where {{ toolkit }} is installed.
