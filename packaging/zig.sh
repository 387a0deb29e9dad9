#!/usr/bin/env bash
# Installed beside zig as "cc" and as "ar": the tools for macOS on ARM64, as Meson expects them.
set -euo pipefail
here=$(dirname "$0")
export ZIG_GLOBAL_CACHE_DIR=$here/cache ZIG_LOCAL_CACHE_DIR=$here/cache
[ "$(basename "$0")" = cc ] || exec "$here/zig/bin/zig" ar "$@"
# Where zig differs from Apple's tools, answer as those do: it is their build that is to be tried.
previous=
words=()
for word in "$@"; do
    case $previous/$word in
    */-Wl,--version) echo 'ld: unknown option: --version' >&2 && exit 1 ;;
    */-Wl,-v) echo '@(#)PROGRAM:ld PROJECT:ld64-0' >&2 && exit 0 ;;
    -Xclang/-fopenmp) words+=("$word") ;;
    */-fopenmp) echo "unsupported option '-fopenmp'" >&2 && exit 1 ;;
    */-Wl,-force_load) ;;
    -Wl,-force_load/*) words+=('-Wl,--whole-archive' "$word" '-Wl,--no-whole-archive') ;;
    *) words+=("$word") ;;
    esac
    previous=$word
done
exec "$here/zig/bin/zig" cc -target aarch64-macos.13.0 -fno-sanitize=undefined "${words[@]}"
