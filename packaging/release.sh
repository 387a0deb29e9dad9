#!/usr/bin/env bash
# release.sh PACKAGE...: makes each of deb, linux and windows in build/dist, with SHA256SUMS.
# It needs the native build in build/release, whose installed files give every package its manual.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022
dist=$PWD/build/dist
work=$PWD/build/dist-work
installed=$work/installed
export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}

install_native() {
    meson configure build/release --prefix /usr -Dviewer=enabled >/dev/null
    meson install -C build/release --quiet --strip --destdir "$installed" >/dev/null
    version=$("$installed/usr/bin/re2dbake" --version | sed -n '1s/^re2dbake //p')
}

# add_licence FOLDER NAME DEBIAN_PACKAGE
add_licence() {
    install -D -m 644 "/usr/share/doc/$3/copyright" "$1/$2.txt"
}

# What an archive has beside its programs, with the licences of all that they link in.
fill_archive() {
    local top=$1 system=$2
    mkdir -p "$top"/{include/re2d,share,licences}
    cp -r "$installed"/usr/share/{doc,re2dbake} "$top/share"
    cp "$installed"/usr/include/re2d_landscape.h "$top/include"
    cp "$installed"/usr/include/re2d/*.h "$top/include/re2d"
    cp LICENSE "$top/licences/re2dbake.txt"
    cp "build/libraries/$system"/licences/*.txt "$top/licences"
    add_licence "$top/licences" imath libimath-dev
    # Debian's files name these by their place on a Debian system.
    cp /usr/share/common-licenses/{GPL-3,LGPL-2.1,Apache-2.0} "$top/licences"
    sed "s/@VERSION@/$version/" "packaging/readme-$system.txt" >"$top/README.txt"
}

settle_times() {
    find "$1" -exec touch -h -d "@$SOURCE_DATE_EPOCH" {} +
}

make_windows() {
    local name=re2dbake-$version-windows-x86_64 program
    packaging/build.sh windows
    fill_archive "$work/$name" windows
    add_licence "$work/$name/licences" gcc-runtime gcc-mingw-w64-base
    add_licence "$work/$name/licences" mingw-w64 mingw-w64-common
    for program in "$installed"/usr/bin/*; do
        program=$(basename "$program").exe
        x86_64-w64-mingw32-strip -o "$work/$name/$program" "$(find build/windows -name "$program" -type f)"
    done
    settle_times "$work/$name"
    (cd "$work" && find "$name" | LC_ALL=C sort | TZ=UTC zip -qX "$dist/$name.zip" -@)
}

make_linux() {
    local name
    name=re2dbake-$version-linux-$(uname -m)
    packaging/build.sh linux
    fill_archive "$work/$name" linux
    add_licence "$work/$name/licences" gcc-runtime libgomp1
    add_licence "$work/$name/licences" glibc libc6
    cp -r "$installed"/usr/share/{man,bash-completion,zsh,fish} "$work/$name/share"
    install -D -s build/linux/re2dbake "$work/$name/bin/re2dbake"
    settle_times "$work/$name"
    tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -czf "$dist/$name.tar.gz" "$name"
}

# needs_of FILE...: the packages of the libraries that they link.
needs_of() {
    mkdir -p "$work/debian"
    touch "$work/debian/control"
    (cd "$work" && dpkg-shlibdeps -O --warnings=0 "$@") | sed 's/^[^=]*=//'
}

# The viewer's libraries are only recommended, so that an image for CI stays small.
make_deb() {
    local top=$work/deb architecture depends viewer_needs
    architecture=$(dpkg --print-architecture)
    cp -a "$installed" "$top"
    cat LICENSE /usr/share/doc/libgomp1/copyright >"$top/usr/share/doc/re2dbake/copyright"
    # On Debian, zsh looks for completions only here.
    mv "$top"/usr/share/zsh/{site-functions,vendor-completions}
    gzip -9n "$top"/usr/share/man/man1/*.1
    mkdir "$top/DEBIAN"
    depends=$(needs_of "$top/usr/bin/re2dbake" "$(find "$top" -name 'libre2d.so.*' -type f)")
    viewer_needs=$(needs_of "$top/usr/bin/re2dbake-view" | grep -o 'libsdl2[^,]*')
    echo 'activate-noawait ldconfig' >"$top/DEBIAN/triggers"
    cat >"$top/DEBIAN/control" <<END
Package: re2dbake
Version: $version
Architecture: $architecture
Maintainer: The re2dbake authors
Installed-Size: $(du -sk --apparent-size "$top/usr" | cut -f 1)
Depends: $depends
Recommends: $viewer_needs
Suggests: gdal-bin, libegl1
Section: devel
Priority: optional
Description: offline compiler for the Re2D engine
 Bakes maps and heightmaps for the game, and draws both as PNG with no GPU.
END
    settle_times "$top"
    dpkg-deb --root-owner-group -b "$top" "$dist/re2dbake_${version}_$architecture.deb" >/dev/null
}

rm -rf "$dist" "$work"
mkdir -p "$dist" "$work"
install_native
for package in "$@"; do
    "make_$package"
done
rm -rf "$work"
cd "$dist"
sha256sum re2dbake* | tee SHA256SUMS
