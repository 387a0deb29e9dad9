#!/usr/bin/env bash
# system.sh PROGRAM [REFERENCE]: what must hold on every system, where the suite needs Linux. An .exe
# is run under wine unless this is Windows. REFERENCE is a native build that must give the same bytes.
# It keeps to what macOS's bash 3.2 and Git's bash for Windows have.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
absolute() { echo "$(cd "$(dirname "$1")" && pwd)/$(basename "$1")"; }
program=("$(absolute "$1")")
reference=${2:+$(absolute "$2")}
to_windows=
if [[ $1 == *.exe && $(uname) == Linux ]]; then
    # shellcheck source=tests/wine.sh
    . "$root/tests/wine.sh"
    program=(wine "${program[0]}")
    to_windows=winepath
elif [[ $1 == *.exe ]]; then
    to_windows=cygpath
fi

work=$(mktemp -d)
background=
trap '[ -z "$background" ] || kill -9 "$background"; cd / && rm -rf "$work"' EXIT
cd "$work"
cp "$root/fixtures/two-rooms.re2dmap" m.re2dmap
cp "$root/fixtures/starter/islands/isle.png" .
ISLAND=(isle.png --size 64x64 --sea-level 20% --quiet)

run() {
    "${program[@]}" "$@"
}

fail() {
    echo "system.sh: $*" >&2
    exit 1
}

# refused CODE ARGUMENT...
refused() {
    if run "${@:2}" 2>refusal || ! grep -q "error\[$1\]" refusal; then
        fail "${*:2} should give $1: $(cat refusal)"
    fi
}

wait_until() {
    local deadline=$((SECONDS + 120))
    until "$@" 2>/dev/null; do
        if [ "$SECONDS" -gt "$deadline" ] || ! kill -0 "$background"; then
            fail "waited in vain for $*: $(cat background.log)"
        fi
        sleep 0.02
    done
}

start() {
    "${program[@]}" "$@" >background.log 2>&1 &
    background=$!
}

# It must still be running.
stop() {
    kill -9 "$background"
    if wait "$background" 2>/dev/null; then fail "it ended before it was killed"; fi
    background=
}

copy_demo() {
    mkdir "$1"
    tar -C "$root/fixtures/demo" --exclude=./build -cf - . | tar -C "$1" -xf -
}

the_goldens_pass() {
    copy_demo demo
    run test demo
}

# bake_all FOLDER COMMAND...
bake_all() {
    local out=$1 file
    shift
    "$@" build "$out" --quiet
    "$@" bake "$out/courtyard.re2dmap" --target v6 -o "$out/build/v6.re2dworld" --quiet
    "$@" bindings "$out/courtyard.json" -o "$out/build/bindings.json" --quiet
    "$@" export lit.json -o "$out/build/lit.glb" --quiet
    "$@" bake lit.json -o "$out/build/level" --quiet
    "$@" bake "${ISLAND[@]}" --horizon -o "$out/build/isle"
    for file in plain.tif t_half.tif degrees60N.tif multilayer.exr; do
        "$@" info "heightmaps/$file" --json | sed -E 's/"ms":[0-9.e+-]+//' >"$out/build/$file.json"
    done
}

the_bytes_equal_the_references() {
    cp -r "$root/fixtures/heightmaps" .
    echo '{"world": "m.re2dmap", "bakedLight": {"sun": {}}}' >lit.json
    copy_demo ours
    copy_demo theirs
    bake_all ours run
    bake_all theirs "$reference"
    # The caches hold the build's id.
    diff -r -x .re2dbake-cache -x .light ours/build theirs/build
}

names_may_be_cyrillic_and_have_spaces() {
    local game='Мои игры/остров 2'
    run init "$game" --quiet
    mv "$game/maps/hall.re2dmap" "$game/maps/зал.re2dmap"
    sed 's/hall\.re2dmap/зал.re2dmap/' "$game/scenes/hall.json" >scene && mv scene "$game/scenes/hall.json"
    run test "$game" --quiet
    [ -s "$game/build/maps/зал.re2dworld" ] || fail "the bake has another name"
    (cd "$game" && run build --explain >explained && ! grep -q $'\r' explained) || fail "lines end in CR"
    refused FILE_NOT_FOUND bake 'нет такой.re2dmap'
    grep -q 'нет такой' refusal || fail "a message is not UTF-8"
}

text_may_be_utf16() {
    local form
    sed '1s/{/{"meta": {"title": "Зал 🏰"},/' m.re2dmap >UTF-8.re2dmap
    run bake UTF-8.re2dmap --quiet
    grep -q 'Зал 🏰' UTF-8.re2dworld || fail "the title is lost"
    for form in UTF-16LE UTF-16BE; do
        printf '\xEF\xBB\xBF' | cat - UTF-8.re2dmap | iconv -f UTF-8 -t $form >$form.re2dmap
        run bake $form.re2dmap --quiet
        cmp UTF-8.re2dworld $form.re2dworld
    done
}

an_input_is_known_under_another_name() {
    run render m.re2dmap --size 16x16 -o texture.png --quiet
    ln texture.png twin.png
    echo '{"world": "m.re2dmap", "materials": {"a": {"albedo": "texture.png"}}}' >twin.json
    refused OVERWRITE render twin.json --size 16x16 -o twin.png
    run render twin.json --size 16x16 -o other.png --quiet
    run render twin.json --size 16x16 -o other.png --quiet
}

paths_may_be_as_windows_writes_them() {
    local long
    long=$(printf 'a folder with a long name/%.0s' 1 2 3 4 5 6 7 8 9 10 11 12)
    run init game --quiet
    run render game/scenes/hall.json --size 64x40 -o plain.png --quiet
    run render 'game\scenes\hall.json' --size 64x40 -o 'new\folder\a.png' --quiet
    cmp plain.png new/folder/a.png
    run render "$($to_windows -w game/scenes/hall.json)" --size 64x40 -o "$($to_windows -w .)\\drive.png" --quiet
    cmp plain.png drive.png
    run render game/scenes/hall.json --size 64x40 -o "${long}a.png" --quiet
    cmp plain.png "${long}a.png"
    run render m.re2dmap --size 16x16 -o NUL --quiet
    run check 'game\maps\*.re2dmap' --quiet
    refused WRITE_FAILED render m.re2dmap --size 16x16 -o 'a<b.png'
    refused WRITE_FAILED render m.re2dmap --size 16x16 -o 'Q:\out\a.png'
    grep -q 'no drive or share Q:' refusal
    refused FILE_NOT_FOUND check 'Q:\maps\m.re2dmap'
    grep -q 'no drive or share Q:' refusal
}

edits_at_once_all_count() {
    local x edit edits=()
    run bake "${ISLAND[@]}" -o isle
    run landscape init isle together --quiet
    cp -r together fresh
    cp -r together in_turn
    for x in 34 35 36 37 38 39 40 41; do
        echo "{\"edits\": [{\"point\": [$x, 32], \"burned\": 1}]}" >$x.json
        run landscape edit in_turn $x.json --quiet
    done
    for x in 34 35 36 37 38 39 40 41; do
        run landscape edit together $x.json --quiet &
        edits+=($!)
    done
    for edit in "${edits[@]}"; do wait "$edit"; done
    ! diff -rq fresh in_turn >/dev/null || fail "the edits change nothing"
    # The journal keeps the order in which they came.
    diff -r -x state.journal.binary in_turn together
    run check together --strict --quiet
}

bakes_at_once_leave_one_of_them() {
    local seed bake bakes=()
    for seed in 1 2; do run bake "${ISLAND[@]}" --seed $seed -o seed$seed; done
    run bake m.re2dmap -o alone/m.re2dworld --quiet
    for seed in 1 2 1 2; do
        run bake "${ISLAND[@]}" --seed $seed -o race/isle &
        bakes+=($!)
        run bake m.re2dmap -o race/m.re2dworld --quiet &
        bakes+=($!)
    done
    for bake in "${bakes[@]}"; do wait "$bake"; done
    diff -rq seed1 race/isle >/dev/null || diff -r seed2 race/isle
    diff -r -x isle alone race
}

a_killed_bake_leaves_the_earlier_one() {
    run bake "${ISLAND[@]}" -o earlier/isle
    cp -r earlier killed
    start bake isle.png --size 2048x2048 --sea-level 20% --threads 1 -o killed/isle
    wait_until test -d killed/.isle.re2dtmp/new
    stop
    diff -r earlier/isle killed/isle
    run bake "${ISLAND[@]}" -o killed/isle
    diff -r earlier killed
}

a_watched_project_follows_its_map() {
    mkdir watched
    cp m.re2dmap watched
    echo '{"worlds": ["*.re2dmap"]}' >watched/re2dbake.json
    sed 's/"y": 50/"y": 20/' m.re2dmap >moved.re2dmap
    run bake moved.re2dmap --quiet
    start build watched --watch
    wait_until test -s watched/build/m.re2dworld
    ! cmp -s moved.re2dworld watched/build/m.re2dworld || fail "the edit changes nothing"
    cat moved.re2dmap >watched/m.re2dmap
    wait_until cmp -s moved.re2dworld watched/build/m.re2dworld
    stop
}

# script(1) gives the program a terminal, which wine turns into a console.
only_a_terminal_gets_colour() {
    refused FILE_NOT_FOUND bake absent.re2dmap
    ! grep -q $'\e' refusal || fail "a file gets escapes"
    script -qc "$(printf '%q ' env -u NO_COLOR "${program[@]}" bake нет.re2dmap)" terminal </dev/null >/dev/null || true
    grep -q $'\e\\[1;31m' terminal || fail "a terminal gets no colour"
    grep -q нет terminal || fail "a terminal gets no UTF-8"
}

checks=(the_goldens_pass names_may_be_cyrillic_and_have_spaces text_may_be_utf16
    an_input_is_known_under_another_name edits_at_once_all_count bakes_at_once_leave_one_of_them
    a_killed_bake_leaves_the_earlier_one a_watched_project_follows_its_map)
[ -z "$reference" ] || checks+=(the_bytes_equal_the_references)
[ -z "$to_windows" ] || checks+=(paths_may_be_as_windows_writes_them)
[ "$(uname)" != Linux ] || checks+=(only_a_terminal_gets_colour)
for check in "${checks[@]}"; do
    [[ $check == *${ONLY:-}* ]] || continue
    "$check"
    echo "ok: ${check//_/ }"
done
