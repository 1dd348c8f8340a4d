# shellcheck shell=sh disable=SC2154
# Builds one vendor's tracer in the work folder and installs it. Its settings are put before it: vendor, header, library,
# roots (one a line) and prefix. It exits 3 if no root has the header and the library.

found() {
  printf '%s\n' "$roots" | while IFS= read -r root; do
    for folder in "$@"; do
      for file in "$root/$folder/$wanted" "$root/$folder/$wanted".*; do
        [ ! -f "$file" ] || { printf '%s\n' "$file" && exit; }
      done
    done
  done
}

wanted=$header
headers=$(found include extras/CUPTI/include)
wanted=$library
linked=$(found lib64 lib extras/CUPTI/lib64 "lib/$(uname -m)-linux-gnu")
[ -n "$headers" ] && [ -n "$linked" ] || exit 3
headers=${headers%/"$header"}
# Before CUDA 11, CUPTI lay in extras, apart from the headers that it includes.
"${CC:-cc}" -std=gnu11 -O2 -Wall -Wextra -shared -fPIC -fvisibility=hidden -isystem "$headers" -isystem "$headers/../../../include" \
  tracer.c "$vendor.c" "$linked" -Xlinker -rpath -Xlinker "${linked%/*}" -lpthread -ldl -o "libcheckrun_$vendor.so" || exit 1
# A new file, so that running jobs keep the one that they have loaded.
mkdir -p "$prefix" && cp "libcheckrun_$vendor.so" "$prefix/.$vendor.part" && chmod 755 "$prefix/.$vendor.part" &&
  mv -f "$prefix/.$vendor.part" "$prefix/libcheckrun_$vendor.so" || exit 1
printf '%s\n' "$linked"
