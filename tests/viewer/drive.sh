# shellcheck shell=bash
# Drives `re2dbake view` on an X server of its own, with real key and mouse events. Source it.
# The screen has the window's size, so their pixels are the same.
set -euo pipefail

# SDL would join the desktop's message bus, whose library also keeps memory to the end.
export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled:
echo leak:libdbus >leaks
export LSAN_OPTIONS=suppressions=$PWD/leaks:print_suppressions=0

stop_all() {
    [ $? = 0 ] || cat log >&2
    kill "${viewer:-}" "$server" 2>/dev/null || true
    wait
}

# eventually COMMAND...: tries it until it succeeds, for a minute at most.
eventually() {
    local end=$((SECONDS + 60))
    until "$@"; do
        if [ $SECONDS -ge $end ] || ! kill -0 "${viewer:-$server}"; then
            echo "never: $*" >&2
            return 1
        fi
        sleep 0.02
    done
}

# start WxH ARGUMENT...
start() {
    local size=$1
    shift
    : >log
    : >display
    read_lines=0
    Xvfb -displayfd 3 -nolisten tcp -noreset -nocursor -fbdir . -screen 0 "${size}x24" 3>display 2>/dev/null &
    server=$!
    trap stop_all EXIT
    eventually test -s display
    unset WAYLAND_DISPLAY SDL_VIDEODRIVER
    DISPLAY=:$(cat display)
    export DISPLAY
    re2dbake view "$@" >log 2>&1 &
    viewer=$!
    await ^showing
    xdotool search --name re2dbake windowfocus --sync
}

has_line() {
    found=$(tail -n +$((read_lines + 1)) log | grep -n -m 1 -e "$1")
}

# await PATTERN: waits for the viewer to print such a line, after the last that was awaited.
await() {
    eventually has_line "$1"
    read_lines=$((read_lines + ${found%%:*}))
    line=${found#*:}
}

# hold KEY SECONDS
hold() {
    xdotool keydown "$1" sleep "$2" keyup "$1"
}

# camera FILE: the camera, as another program would paste it.
camera() {
    xdotool key c
    await ^copied
    xclip -out -selection clipboard >"$1"
}

# shoot NAME INPUT: NAME.png is the screenshot, and NAME.render.png is what `render` draws there.
shoot() {
    local saved flags
    xdotool key p
    await ^saved
    read -r _ saved _ <<<"$line"
    read -r -a flags <<<"${line#*: }"
    mv "${saved%:}" "$1.png"
    re2dbake render "$2" -o "$1.render.png" "${flags[@]}" --quiet
}

# add_needs FILE KEY: puts what the last screenshot also needs into that file, before that key.
add_needs() {
    await 'render also needs'
    sed -i "s/\"$2\"/${line#*: }, &/" "$1"
}

# grab FILE: the screen, once the viewer has shown all that came before.
grab() {
    xdotool key c
    await ^copied
    xdotool key c
    await ^copied
    cp Xvfb_screen0 "$1"
}

quit() {
    xdotool key ctrl+q
    wait "$viewer"
}
