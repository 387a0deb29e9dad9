#!/usr/bin/env bash
# Installed beside zig as "cc" and as "ar": the tools for macOS on ARM64, as Meson expects them.
set -euo pipefail
here=$(dirname "$0")
export ZIG_GLOBAL_CACHE_DIR=$here/cache ZIG_LOCAL_CACHE_DIR=$here/cache
[ "$(basename "$0")" = cc ] || exec "$here/zig/bin/zig" ar "$@"
# Apple's clang refuses the plain flag, and that is the build to be tried.
previous=
for word in "$@"; do
    [ "$word" != -fopenmp ] || [ "$previous" = -Xclang ] || { echo "unsupported option '-fopenmp'" >&2 && exit 1; }
    previous=$word
done
exec "$here/zig/bin/zig" cc -target aarch64-macos.13.0 -fno-sanitize=undefined "$@"
