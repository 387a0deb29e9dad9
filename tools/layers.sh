#!/usr/bin/env bash
# layers.sh [ROOT]: fails on each #include that goes against the layers of docs/architecture.md.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# A folder, and those whose headers it may include beside its own. A file belongs to the longest
# row that its path starts with; "src" stands for all that is under it.
layers='
include
src/base
src/world      src/base
src/light      src/base src/world
src/compile    src/base src/world src/light
src/scene      src/base src/world src/light
src/check      src/base src/world src/light src/scene
src/lightmap   src/base src/world src/light src/scene
src/landscape  src/base include
src/render     src/base src/world src/light src/scene src/landscape include
src/level      src/base src/world src/light src/scene src/lightmap src/compile src/render
formats        src include
lib/os         src/base
lib            src include formats lib/os tools
cli            src include formats lib tools
cli/view       include
'
# Other projects' headers that only some folders may include, as a pattern and those folders.
foreign='
^(unistd|fcntl|dirent|dlfcn|fnmatch|sched|signal|malloc|pwd|windows|io)[.]h$  lib/os
^(sys|linux|mach)/  lib/os
^cjson/  formats lib cli
^(png|zlib|libdeflate|tiffio|iconv|openexr)[.]h$  formats
'

# shellcheck disable=SC2016 # The dollars are awk's.
find include src formats lib cli -name '*.[ch]' -print0 | sort -z |
    LAYERS=$layers FOREIGN=$foreign xargs -0 awk '
    function read_rows(text, rows,    lines, words, i, count) {
        count = split(text, lines, "\n")
        for (i = 1; i <= count; i++)
            if (split(lines[i], words, " "))
                rows[words[1]] = substr(lines[i], length(words[1]) + 1)
    }
    function under(path, folders,    list, i) {
        for (i = split(folders, list, " "); i > 0; i--)
            if (index(path, list[i] "/") == 1)
                return 1
        return 0
    }
    function layer_of(path,    layer, best) {
        for (layer in may_use)
            if (under(path, layer) && length(layer) > length(best))
                best = layer
        return best
    }
    function exists(path,    line, found) {
        found = (getline line <path) >= 0
        close(path)
        return found
    }
    # Our headers are named from the root, from src/, include/ or tools/, or from their own folder.
    function find_ours(name,    roots, i, here) {
        here = FILENAME
        sub(/[^\/]*$/, "", here)
        for (i = split(",src/,include/,tools/," here, roots, ","); i > 0; i--)
            if (exists(roots[i] name))
                return roots[i] name
        return ""
    }
    function refuse(reason) {
        printf "%s:%d: error: %s\n", FILENAME, FNR, reason >"/dev/stderr"
        failed = 1
    }
    BEGIN {
        read_rows(ENVIRON["LAYERS"], may_use)
        read_rows(ENVIRON["FOREIGN"], only_in)
    }
    FNR == 1 && !(own = layer_of(FILENAME)) { refuse("its folder has no row in tools/layers.sh") }
    own && /^[ \t]*#[ \t]*include[ \t]*[<"]/ {
        split($0, parts, /[<">]/)
        name = parts[2]
        header = find_ours(name)
        if (name ~ /[.][.]\//)
            refuse("name " name " without \"..\"")
        else if (header && layer_of(header) != own && !under(header, may_use[own]))
            refuse(own " may not include " header)
        for (pattern in only_in)
            if (!header && name ~ pattern && !under(FILENAME, only_in[pattern]))
                refuse(name " may only be included in" only_in[pattern])
    }
    END { exit failed }'
