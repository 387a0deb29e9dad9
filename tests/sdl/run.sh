#!/usr/bin/env bash
# run.sh PROGRAM: draws through SDL_GPU and Vulkan with re2dbake-sdl, and compares with the CPU.
set -euo pipefail
program=$(realpath "$1")
source=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for shader in "$source"/shaders/*.{vert,frag,comp}; do
    glslangValidator --quiet -V "$shader" -o "$(basename "$shader").spv"
done

# Half a percent of the pixels may differ, as under OpenGL. Vulkan's validation must stay silent.
expect_match() {
    "$program" render "$@" --size 640x360 -o cpu.png --quiet
    "$program" render "$@" --size 640x360 -o gpu.png --backend gpu 2>&1 | tee log
    grep -q 'SDL_GPU on vulkan' log
    if grep -qi 'validation' log; then
        return 1
    fi
    "$program" compare cpu.png gpu.png --tolerance 2 --max-pixels $((640 * 360 / 200))
}

expect_match "$source/fixtures/pinned/courtyard.json"
"$program" bake "$source/fixtures/demo/island.json" -o island --quiet
expect_match island
expect_match island --center 318,236 --zoom 1 --supersample 1 --sun 100,12
