#!/usr/bin/env bash
# run.sh FUZZER TARGET [LIBFUZZER_OPTION...]: fuzzes one target from its seeds. What it learns and
# what it finds stay beside the fuzzer, in corpus/TARGET and findings/.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
fuzzer=$(realpath "$1")
target=$2
home=$(dirname "$fuzzer")
# Outputs are flushed to the disk, which costs nothing in memory.
work=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$root"/fixtures/released/. "$work"
cd "$work"
mkdir -p seeds "$home/corpus/$target" "$home/findings"

add_seeds() {
    local file index=0
    case $target in
    json) cp ./*.json ./*.re2dmap seeds ;;
    map) cp rooms.re2dmap "$root"/fixtures/starter/maps/* seeds ;;
    wire)
        for file in *.re2dworld; do
            grep -o '"data":"[0-9a-f]*' "$file" | cut -c9- | tr a-f A-F | basenc --base16 -d >"seeds/$file"
        done
        ;;
    light) cp wire-2.re2dlight seeds ;;
    level) cp lit.level/level.re2dlight seeds ;;
    scene) cp scene.json lit.json seeds ;;
    heights)
        cp height.png "$root"/fixtures/heightmaps/*.{tif,exr,pfm,asc} seeds
        tail -c +9 island/landscape.mask.binary >seeds/raw
        ;;
    recipe) cp island.json seeds ;;
    folder)
        for file in island/landscape.json state/state.json patch.json island/server/*.json \
            state/*.binary island/client/*state*.z; do
            { printf '%b' "\\0$index" && cat "$file"; } >"seeds/$((index++))"
        done
        ;;
    project) cp re2dbake.json seeds ;;
    esac
    find "$root/tests/fuzz/seeds" -name "$target-*" -exec cp {} seeds \;
}

add_seeds
if FUZZ_TARGET=$target OMP_NUM_THREADS=1 "$fuzzer" "$home/corpus/$target" seeds -timeout=25 -max_len=65536 \
    -artifact_prefix="$home/findings/$target-" "${@:3}" >"$home/$target.log" 2>&1; then
    echo "$target: $(tail -n 1 "$home/$target.log")"
else
    tail -n 60 "$home/$target.log" >&2
    exit 1
fi
