id: ascend-runtime
name: CANN is installed, and states its version
params:
  ascend_homes: {type: list, default: [/usr/local/Ascend/cann, /usr/local/Ascend/ascend-toolkit/latest], description: Where CANN may be.}
run: |
  for home in ${ASCEND_HOME_PATH:+"$ASCEND_HOME_PATH"} {{ ascend_homes.map(home, sysroot + home) }}; do
    grep -hs '^version=' "$home"/*-linux/ascend_*_install.info && break
  done
  true
timeout: 30s
let:
  versions: find_all(stdout, r'^version=(\d\S*)')
register:
  runtime: "{'version': versions[0]}"
expect:
  - that: size(versions) > 0
    severity: unknown
    say: no installation of CANN was found
    expected: an install.info file under {{ ascend_homes }}
    observed: none
    stop: true
show:
  runtime: "'CANN ' + versions[0]"
advice: Run in the training image, install the toolkit, or name its folder in ascend_homes.
