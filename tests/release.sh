#!/usr/bin/env bash
# Unpacks each package of build/dist outside the checkout, and uses it as a newcomer would.
set -euo pipefail
shopt -s nullglob
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$root"/build/dist/* "$work"
cd "$work"
sha256sum --quiet -c SHA256SUMS

fail() {
    echo "release.sh: $*" >&2
    exit 1
}

# use PREFIX COMMAND...
use() {
    local prefix=$1
    shift
    "$root/tools/check_links.sh" "$prefix"/share/doc/re2dbake/*.md >/dev/null
    rm -rf game
    "$@" init game --quiet
    "$@" build game --quiet
    "$@" test game
    cp "$root"/fixtures/heightmaps/{plain.tif,multilayer.exr} .
    "$@" info plain.tif >/dev/null
    "$@" info multilayer.exr >/dev/null
}

# view COMMAND...: opens the viewer on the game, in a display of the test's own, and draws.
view() {
    cp -r game 'моя игра'
    xvfb-run -a "$@" view 'моя игра/scenes/hall.json' --size 160x100 --repeat 2 --json >viewed
    grep -q '"frameMs"' viewed || fail "the viewer drew nothing: $(cat viewed)"
    rm -r 'моя игра'
}

# has_licences FOLDER NAME...
has_licences() {
    local name
    for name in re2dbake cjson zlib libpng1.6 libdeflate tiff openexr imath gcc-runtime "${@:2}"; do
        [ -s "$1/licences/$name.txt" ] || fail "$1 lacks the licence of $name"
    done
}

for package in *.deb; do
    dpkg-deb -x "$package" deb
    dpkg-deb -f "$package" Depends | grep -q libpng || fail "$package names no libraries"
    [ -s deb/usr/share/doc/re2dbake/copyright ] || fail "$package has no licence"
    use deb/usr deb/usr/bin/re2dbake
    view deb/usr/bin/re2dbake
    echo "ok: $package"
done

for package in *.tar.gz; do
    tar -xf "$package"
    top=${package%.tar.gz}
    [[ $(readelf -lWd "$top/bin/re2dbake") != *@(INTERP|NEEDED)* ]] || fail "$package is not static"
    has_licences "$top" glibc
    use "$top" "$top/bin/re2dbake"
    echo "ok: $package"
done

for package in *.zip; do
    # shellcheck source=tests/wine.sh
    . "$root/tests/wine.sh"
    unzip -q "$package"
    top=${package%.zip}
    has_licences "$top" mingw-w64 libsdl2
    for program in "$top"/*.exe; do
        foreign=$(x86_64-w64-mingw32-objdump -p "$program" | sed -n 's/.*DLL Name: //p' |
            grep -Eiv '^(kernel32|msvcrt|advapi32|user32|gdi32|imm32|ole32|oleaut32|setupapi|shell32|version|winmm)\.dll' || true)
        [ -z "$foreign" ] || fail "$program needs $foreign"
    done
    use "$top" wine "$top/re2dbake.exe"
    view wine "$top/re2dbake.exe"
    echo "ok: $package"
done
