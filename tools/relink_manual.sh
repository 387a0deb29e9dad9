#!/bin/sh
# relink_manual.sh DATADIR INCLUDEDIR: run by `meson install`. The manual's links into the checkout
# are pointed at the installed schemas, shaders and headers; any other becomes its plain text.
set -eu

under_prefix() {
    case $1 in
    /*) printf '%s\n' "${DESTDIR:-}$1" ;;
    *) printf '%s\n' "$MESON_INSTALL_DESTDIR_PREFIX/$1" ;;
    esac
}

manual=$(under_prefix "$1")/doc/re2dbake
case $1:$2 in
/* | *:/*) headers=$(DESTDIR='' MESON_INSTALL_DESTDIR_PREFIX=$MESON_INSTALL_PREFIX under_prefix "$2") ;;
*) headers=$(printf '%s\n' "$1/doc/re2dbake" | sed 's|[^/][^/]*|..|g')/$2 ;;
esac
headers=$(printf '%s\n' "$headers" | sed 's/[#&\\]/\\&/g')

for page in "$manual"/*.md; do
    sed -E -e '/\]\(\.\.\//!b' \
        -e 's#\]\(\.\./(formats/schema|shaders|include|LICENSE)#](@\1#g' \
        -e 's#\[([^][]*)\]\(\.\./[^)]*\)#\1#g' -e 's#\]\(\.\./[^)]*\)#]#g' \
        -e 's#\]\(@(formats/)?(schema|shaders)#](../../re2dbake/\2#g' \
        -e "s#\\]\\(@include#]($headers#g" -e 's#\]\(@LICENSE#](LICENSE#g' "$page" >"$page.new"
    mv "$page.new" "$page"
done
