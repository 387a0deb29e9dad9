#!/usr/bin/env bash
# libraries.sh SYSTEM LIBRARY...: builds static libraries for windows, linux or macos from Debian's
# source packages, with $CC and $AR, into build/libraries/SYSTEM. What is there already is kept.
set -euo pipefail
cd "$(dirname "$0")/.."
system=$1
shift
sources=$PWD/build/sources
prefix=$PWD/build/libraries/$system
work=$prefix/work
# The program's own rule: a library that decodes heights must not fuse operations either.
flags=(-O2 -ffp-contract=off -w "-I$prefix/include")

# archive NAME ARGUMENT...: the arguments are flags and C files.
archive() {
    local name=$1 word files=() options=()
    for word in "${@:2}"; do
        if [[ $word == *.c ]]; then files+=("$word"); else options+=("$word"); fi
    done
    (cd "$work" && printf '%s\0' "${files[@]}" |
        xargs -0 -P "$(nproc)" -n 1 "$CC" "${flags[@]}" "${options[@]}" -c)
    "$AR" rcs "$prefix/lib/lib$name.a" "$work"/*.o
}

# describe NAME LIBS [CFLAGS]: for pkg-config.
describe() {
    cat >"$prefix/lib/pkgconfig/$1.pc" <<END
Name: $1
Description: static
Version: $version
Libs: -L"$prefix/lib" $2
Cflags: -I"$prefix/include" ${3:-}
END
}

with_cmake() {
    # Nothing is looked for outside the prefix, so the host's other codecs stay out.
    local archive cross=(-DCMath_LIBRARY="$("$CC" -print-file-name=libm.so)")
    [ "$system" != windows ] ||
        cross=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres)
    # Neither library has C++ in what we build, and so no C++ compiler is asked for.
    cmake -S "$source" -B "$work" -G Ninja "${cross[@]}" -DCMAKE_C_COMPILER="$CC" -DCMAKE_CXX_COMPILER="$CC" \
        -DCMAKE_CXX_COMPILER_WORKS=1 -DCMAKE_BUILD_TYPE=MinSizeRel -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH=/ -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY "$@" \
        >"$work/log" 2>&1 || { cat "$work/log" >&2 && return 1; }
    ninja -C "$work" install >"$work/log" 2>&1 || { cat "$work/log" >&2 && return 1; }
    # Without one, CMake names the archives as Microsoft's tools do.
    for archive in "$prefix"/lib/*.lib; do
        [ ! -f "$archive" ] || mv "$archive" "$prefix/lib/lib$(basename "${archive/-static/}" .lib).a"
    done
}

make_cjson() {
    install -D -m 644 "$source/cJSON.h" "$prefix/include/cjson/cJSON.h"
    archive cjson -DCJSON_HIDE_SYMBOLS "$source/cJSON.c"
    describe libcjson -lcjson -DCJSON_HIDE_SYMBOLS
}

make_zlib() {
    cp "$source"/{zlib,zconf}.h "$prefix/include"
    archive z "$source"/{adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c
    describe zlib -lz
}

make_libpng1.6() {
    cp "$source"/{png,pngconf}.h "$prefix/include"
    cp "$source/scripts/pnglibconf.h.prebuilt" "$prefix/include/pnglibconf.h"
    archive png "$source"/png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans,wio,write,wtran,wutil}.c
    describe libpng '-lpng -lz'
}

make_libdeflate() {
    cp "$source/libdeflate.h" "$prefix/include"
    archive deflate "-I$source" "$source"/lib/*.c "$source"/lib/x86/*.c
    describe libdeflate -ldeflate
}

# The core is plain C. Its configuration headers hold nothing of one system, so the host's serve.
make_openexr() {
    local core=$source/src/lib/OpenEXRCore
    mkdir -p "$prefix/include/OpenEXR"
    cp "$core"/openexr*.h /usr/include/OpenEXR/{OpenEXR,IlmThread}Config.h \
        /usr/include/Imath/{ImathConfig,ImathExport,ImathNamespace,ImathPlatform,half}.h "$prefix/include/OpenEXR"
    archive OpenEXRCore "-I$prefix/include/OpenEXR" \
        -DIMATH_HALF_NO_LOOKUP_TABLE "$core"/*.c
    describe OpenEXR '-lOpenEXRCore -lz' "-I\"$prefix/include/OpenEXR\""
}

# Unless it is told where zlib is, libtiff silently loses deflate.
make_tiff() {
    with_cmake -Dcxx=OFF -Dtiff-{tools,tests,contrib,docs}=OFF -Dpixarlog=OFF -Dlibdeflate=OFF -Dzlib=ON \
        -DZLIB_INCLUDE_DIR="$prefix/include" -DZLIB_LIBRARY="$prefix/lib/libz.a"
    describe libtiff-4 '-ltiff -lz -lm'
}

# The viewer needs a window, a picture in it, keys and the mouse.
make_libsdl2() {
    with_cmake -DSDL_{SHARED,TEST,AUDIO,JOYSTICK,HAPTIC,HIDAPI,SENSOR,POWER}=OFF \
        -DSDL_{OPENGL,OPENGLES,VULKAN,DIRECTX,RENDER_D3D,XINPUT,WASAPI}=OFF
    local windows='-luser32 -lgdi32 -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid -lsetupapi -lshell32'
    describe sdl2 "-lmingw32 -lSDL2main -lSDL2 $windows" "-I\"$prefix/include/SDL2\""
}

packaging/sources.sh "$sources" "$@"
mkdir -p "$prefix"/{include,lib/pkgconfig,licences}
for library in "$@"; do
    [ ! -f "$prefix/licences/$library.txt" ] || continue
    echo "dev: building $library for $system" >&2
    source=$sources/$library
    version=$(dpkg-parsechangelog -l "$source/debian/changelog" -S Version | sed -E 's/^[0-9]+://; s/[.]?[-+a-z].*//')
    rm -rf "$work"
    mkdir "$work"
    "make_$library"
    rm -rf "$work"
    # Last, since it also marks the library as done.
    cp "$source/debian/copyright" "$prefix/licences/$library.txt"
done
