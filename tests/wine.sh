# shellcheck shell=bash
# Sourced: gives wine a Windows of its own under build/, with no .NET, browser or crash dialog.
WINEPREFIX=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/build/wine
export WINEPREFIX WINEDEBUG=-all LC_ALL=C.UTF-8 WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d'
unset DISPLAY
# Left to itself, wine starts its services again after each pause, and they hold our pipes open.
mkdir -p "$WINEPREFIX"
wineserver -p60 >/dev/null 2>&1 || true
wineboot </dev/null >/dev/null 2>&1
