#!/usr/bin/env bash
# same_bytes.sh REFERENCE [OTHER...]: each is a command that runs re2dbake. They must all give the
# same bakes and pixels, and the first must do so with any thread count and kernel.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
corpus=${RE2DBAKE_CORPUS:-$root/../shared}
demo=$root/fixtures/demo
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/yard"
cp "$root"/tests/level/yard/* "$demo"/textures/* "$work/yard"

# make_all FOLDER COMMAND [OPTION...]
make_all() {
    local out=$work/$1 scene
    read -ra tool <<<"$2"
    shift 2
    "${tool[@]}" bake "$demo/courtyard.re2dmap" -o "$out/court.re2dworld" --quiet "$@"
    "${tool[@]}" bake "$demo/courtyard.re2dmap" -o "$out/court6.re2dworld" --target v6 --quiet "$@"
    "${tool[@]}" render "$demo/courtyard.json" -o "$out/court.png" --view all --size 200x120 --quiet "$@"
    "${tool[@]}" render "$demo/courtyard.json" -o "$out/cameras.png" --camera all --size 333x201 --quiet "$@"
    "${tool[@]}" bake "$work/yard/yard.json" -o "$out/yard.level" --quiet "$@"
    "${tool[@]}" bake "$demo/island.png" -o "$out/island" --size 160x160 --sea-level 9% --horizon --quiet "$@"
    "${tool[@]}" bake "$demo/island.json" -o "$out/shaped" --quiet "$@"
    "${tool[@]}" render "$out/island" -o "$out/island.png" --view all --size 160x100 --quiet "$@"
    [ -d "$corpus/reference" ] || return 0
    "${tool[@]}" bake "$corpus/data/re2d/dust2.re2dmap" -o "$out/dust2.re2dworld" --quiet "$@"
    "${tool[@]}" bake "$corpus/data/heightmaps/iceland_500x289_g8.png" --sea-level 51 -o "$out/iceland" --quiet "$@"
    for scene in "$corpus"/reference/render/pictures/[01]*.json; do
        "${tool[@]}" render "$scene" -o "$out/$(basename "$scene").png" --quiet "$@"
    done
}

# PNG and .z files hold the same content, but their streams depend on the compressor.
expect_same() {
    local name=$1 file
    make_all "$@"
    diff -rq -x '*.png' -x '*.z' "$work/reference" "$work/$name"
    "$reference" check "$work/$name/island" --quiet
    while read -r file; do
        "$reference" compare "$work/reference/$file" "$work/$name/$file" --quiet
    done < <(cd "$work/reference" && find . -name '*.png')
    echo "same bytes: ${*:2}"
}

[ -d "$corpus/reference" ] ||
    echo "skipped Dust2, Iceland and the engine's scenes: the reference data is absent; set RE2DBAKE_CORPUS" >&2

reference=$1
shift
make_all reference "$reference" --threads 1
expect_same two "$reference" --threads 2
expect_same seven "$reference" --threads 7
expect_same portable "$reference" --kernel portable
count=0
for other in "$@"; do
    expect_same "other$((count += 1))" "$other"
done
