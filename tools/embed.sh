#!/bin/sh
# embed.sh ROOT PATH...: prints C that holds the files, for tools/embedded.h.
set -eu
cd "$1"
shift
echo '#include "embedded.h"'
echo 'const re2d_embedded re2d_embedded_files[] = {'
for path in "$@"; do
    echo "{\"$path\", (const uint8_t[]){"
    od -An -v -tu1 "$path" | sed 's/[0-9][0-9]*/&,/g'
    echo "0}, $(wc -c <"$path")},"
done
echo '{0}};'
