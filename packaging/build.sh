#!/usr/bin/env bash
# build.sh SYSTEM: builds the programs for windows, linux (static) or macos in build/SYSTEM.
set -euo pipefail
cd "$(dirname "$0")/.."
system=$1
libraries=$PWD/build/libraries/$system
tools=$PWD/build/macos-tools
LIBRARIES=(cjson zlib libpng1.6 libdeflate openexr tiff)

# build FOLDER TARGET MACHINE_OPTION [OPTION...]
build() {
    local folder=build/$1 target=$2
    if [ ! -f "$folder/build.ninja" ]; then
        sed "s|@LIBRARIES@|$libraries|g; s|@TOOLS@|$tools|g" "packaging/$system.ini.in" >"$folder.ini"
        meson setup "$folder" "$3" "$folder.ini" -Dwerror=true -Dtiff=enabled -Dopenexr=enabled \
            -Dgpu=disabled -Dtests=disabled "${@:4}" >"$folder.log" || { cat "$folder.log" >&2 && return 1; }
    fi
    echo "dev: building $folder" >&2
    ninja -C "$folder" --quiet "$target"
}

# zig has a clang, a linker for Mach-O and the headers of macOS's C library.
fetch_macos_tools() {
    [ ! -x "$tools/cc" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "dev: this needs micromamba, to install zig from conda-forge" >&2
        return 1
    fi
    rm -rf "$tools"
    micromamba create -q -y -p "$tools/zig" -c conda-forge zig=0.15
    CONDA_OVERRIDE_OSX=13.0 micromamba create -q -y -p "$tools/libraries" --platform osx-arm64 -c conda-forge \
        llvm-openmp libiconv libpng zlib libdeflate libtiff
    install -m 755 packaging/zig.sh "$tools/ar"
    install -m 755 packaging/zig.sh "$tools/cc"
}

case $system in
windows)
    CC=x86_64-w64-mingw32-gcc-posix AR=x86_64-w64-mingw32-ar packaging/libraries.sh windows "${LIBRARIES[@]}" libsdl2
    build windows all --cross-file -Dviewer=enabled
    ;;
linux)
    CC=gcc AR=ar packaging/libraries.sh linux "${LIBRARIES[@]}"
    build linux re2dbake --native-file
    ;;
macos)
    fetch_macos_tools
    mkdir -p "$libraries"/{include,iconv}
    cp "$tools"/libraries/include/{zlib,zconf}.h "$libraries/include"
    # It must be found before zig's own, which has no library to go with it.
    cp "$tools/libraries/include/iconv.h" "$libraries/iconv"
    CC=$tools/cc AR=$tools/ar packaging/libraries.sh macos cjson openexr
    # It cannot be run here, so it is not optimised.
    build macos all --cross-file -Doptimization=0
    build macos-one-thread re2dbake --cross-file -Doptimization=0 -Dopenmp=false
    # There is no SDL2 for macOS to link with here, so the viewer is only compiled.
    packaging/sources.sh build/sources libsdl2
    for file in cli/view/*.c; do
        "$tools/cc" -std=c17 -Wall -Wextra -Werror -D_GNU_SOURCE -DRE2D_VERSION='""' -I. -Iinclude \
            -isystem build/sources/libsdl2/include -c "$file" -o build/macos/viewer.o
    done
    ;;
esac
