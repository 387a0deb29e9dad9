#!/usr/bin/env bash
# check_links.sh PAGE...: fails on a link or picture in a Markdown page that leads to no file, or to
# no heading of a page.
set -euo pipefail

anchors() {
    sed -nE 's/^#+ //p' "$1" | tr '[:upper:]' '[:lower:]' | tr -cd 'a-z0-9_ \n-' | tr ' ' -
}

checked=0 dead=0
for page in "$@"; do
    while read -r link; do
        file=${link%%#*}
        target=${file:+$(dirname "$page")/$file}
        checked=$((checked + 1))
        if [ -e "${target:=$page}" ] &&
            [[ $link != *'#'* || $'\n'$(anchors "$target")$'\n' == *$'\n'"${link#*#}"$'\n'* ]]; then
            continue
        fi
        echo "$page: dead link to $link" >&2
        dead=$((dead + 1))
    done < <(grep -oE '(\]\(|src=")[^)"]+' "$page" | sed -E 's/^(\]\(|src=")//' | grep -v '^https\?:')
done
echo "$checked links"
[ "$checked" -gt 0 ] && [ "$dead" = 0 ]
