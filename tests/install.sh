#!/usr/bin/env bash
# Installs from a `meson dist` archive with the required libraries alone, and from a git URL with
# all of them; then deletes the sources and uses what was installed.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && return 1; }
}

# install_from SOURCE PREFIX [OPTION...]
install_from() {
    quietly meson setup "$1/build" "$1" --prefix "$work/$2" -Dtests=disabled "${@:3}"
    quietly meson compile -C "$1/build"
    quietly meson install -C "$1/build"
}

use() {
    local prefix=$work/$1 file
    "$prefix/bin/re2dbake" --version
    "$prefix/bin/re2dbake" init "$1-game" --quiet
    "$prefix/bin/re2dbake" build "$1-game" --quiet
    "$prefix/bin/re2dbake" test "$1-game"
    for file in include/re2d_landscape.h share/man/man1/re2dbake.1 share/doc/re2dbake/commands.md \
        share/bash-completion/completions/re2dbake.bash share/zsh/site-functions/_re2dbake \
        share/fish/vendor_completions.d/re2dbake.fish share/re2dbake/shaders/world.vert \
        share/re2dbake/schema/{map,scene,recipe,project}.json share/doc/re2dbake/LICENSE; do
        [ -s "$prefix/$file" ] || { echo "$file is not installed" >&2 && return 1; }
    done
    "$root/tools/check_links.sh" "$prefix"/share/doc/re2dbake/*.md
}

# Builds the installed example in each way that the manual gives. All must bake as the command does.
link_example() (
    local prefix=$work/$1 map=$1-game/maps/hall.re2dmap way shared static checksum
    local example=$prefix/share/doc/re2dbake/examples/bake_and_draw.c
    PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name re2d.pc)")
    export PKG_CONFIG_PATH LD_LIBRARY_PATH=${PKG_CONFIG_PATH%/*}
    read -ra shared < <(pkg-config --cflags --libs re2d)
    read -ra static < <(pkg-config --static --cflags --libs re2d | sed 's/-lre2d/-l:libre2d.a/')
    cc -std=c99 -Wall -Wextra -pedantic -Werror "$example" "${shared[@]}" -o shared
    c++ -Wall -Wextra -Werror -x c++ "$example" "${shared[@]}" -o from-c++
    cc "$example" "${static[@]}" -o static
    rm -rf host && mkdir host && cp "$example" host
    printf '%s\n' "project('host', 'c')" \
        "executable('host', 'bake_and_draw.c', dependencies: dependency('re2d'))" >host/meson.build
    quietly meson setup host/build host
    quietly meson compile -C host/build
    checksum=$("$prefix/bin/re2dbake" bake "$map" -o a.re2dworld --json | grep -om1 '[0-9a-f]\{16\}')
    LD_LIBRARY_PATH='' ./static "$map" static.ppm
    for way in shared from-c++ host/build/host; do
        "./$way" "$map" a.ppm >said
        grep -q "checksum $checksum" said
        grep -q 'is in cell [0-9]' said
        cmp a.ppm static.ppm
    done
)

# Builds the example server and client from what was installed, and lets them play a round.
play_round() (
    local prefix=$work/$1 flags packages
    local examples=$prefix/share/doc/re2dbake/examples strict=(-std=c99 -Wall -Wextra -pedantic -Werror)
    packages=$(dirname "$(find "$prefix" -name re2d.pc)")
    PATH=$prefix/bin:$PATH
    read -ra flags < <(PKG_CONFIG_PATH=$packages pkg-config --cflags --libs re2d)
    mkdir "$1-round" && cd "$1-round"
    cc "${strict[@]}" "$examples/island_server.c" "${flags[@]}" -o server
    cc "${strict[@]}" "$examples/island_client.c" -I"$prefix/include" -o client
    re2dbake bake "../$1-game/islands/isle.png" --size 128x128 --sea-level 20% -o isle --quiet
    re2dbake landscape init isle state --quiet
    re2dbake landscape publish state -o public --quiet
    mkfifo orders deltas
    LD_LIBRARY_PATH=${packages%/*} ./server state <orders >deltas &
    ./client public 128 128 16 0 >orders <deltas
    wait $!
    re2dbake landscape publish state -o fresh --strict | grep 'revision 3'
    diff -r -x '*.z' -x '*.png' -x '*.json' public fresh
)

# expect_refusal MESSAGE ARGUMENT...
expect_refusal() {
    if minimal/bin/re2dbake "${@:2}" 2>log || ! grep -q "$1" log; then
        echo "a minimal build should refuse ${*:2}" >&2
        return 1
    fi
}

# A repository of the files as they are now, committed or not.
mkdir origin
tar -C "$root" --exclude=build --exclude=.git --exclude-vcs-ignores -c . | tar -C origin -x --no-same-owner
git -C origin init -q
git -C origin add .
git -C origin -c user.name=test -c user.email=test@localhost commit -qm "All files"

git clone -q "file://$work/origin" clone
install_from clone full
quietly meson dist -C clone/build --no-tests
mkdir archive
tar -C archive --strip-components=1 -xf clone/build/meson-dist/*.tar.xz
install_from archive minimal -Dauto_features=disabled
rm -rf origin clone archive

use full
use minimal
link_example full
link_example minimal
play_round full
# The two compress differently, but must draw the same.
minimal/bin/re2dbake test full-game
printf 'II*\0\10\0\0\0' >a.tif
expect_refusal UNSUPPORTED info a.tif
expect_refusal GPU_UNAVAILABLE render full-game/scenes/hall.json --backend gpu -o a.png
