#!/usr/bin/env bash
# sources.sh FOLDER PACKAGE...: unpacks Debian's source of each package as FOLDER/PACKAGE.
# It asks the system's own mirror, which apt verifies, and changes nothing of the system's apt state.
set -euo pipefail
mkdir -p "$1"
cd "$1"
shift

apt=(apt-get -qq -oAPT::Sandbox::User="$(id -un)" -oDir::Etc::SourceList=- -oDir::Etc::SourceParts="$PWD/apt/parts"
    -oDir::State::Lists="$PWD/apt/lists" -oDir::Cache="$PWD/apt/cache")

# The suite of the system's own release, which takes security fixes in at each point release.
list_archives() {
    mkdir -p apt/parts apt/lists/partial apt/cache/archives/partial
    # shellcheck disable=SC2016 # apt expands these.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' \
        "Release: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | sort -u >apt/parts/source.list
    "${apt[@]}" update
    touch apt/listed
}

for package in "$@"; do
    [ ! -d "$package" ] || continue
    [ -f apt/listed ] || list_archives
    echo "dev: fetching the source of $package" >&2
    rm -rf download
    mkdir download
    (cd download && "${apt[@]}" source --only-source --download-only "$package" >/dev/null &&
        dpkg-source -q --no-check -x ./*.dsc unpacked)
    mv download/unpacked "$package"
    rm -rf download
done
