#!/usr/bin/env python3
"""Writes the C file behind cli/version.h, and a depfile of the sources that it hashed.

build_id.py ROOT OUTPUT DEPFILE FEATURES [FACT...]

The id depends on no time and no absolute path, so equal builds have equal ids.
"""

import hashlib
import sys
from pathlib import Path

FOLDERS = ("cli", "formats", "include", "lib", "shaders", "src")
SUFFIXES = {".build", ".c", ".frag", ".glsl", ".h", ".html", ".js", ".vert"}


def sources(root: Path) -> list[Path]:
    found = [
        path
        for folder in FOLDERS
        for path in (root / folder).rglob("*")
        if path.suffix in SUFFIXES and not path.name.startswith(".")
    ]
    return sorted([root / "meson.build", *found], key=Path.as_posix)


def build_id(root: Path, paths: list[Path], facts: list[str]) -> str:
    digest = hashlib.sha256("\0".join(facts).encode())
    for path in paths:
        content = path.read_bytes()
        digest.update(f"\0{path.relative_to(root).as_posix()}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()[:16]


def for_make(path: Path) -> str:
    return path.as_posix().replace(" ", "\\ ").replace("#", "\\#").replace("$", "$$")


def main() -> None:
    root, output, depfile = (Path(word) for word in sys.argv[1:4])
    paths = sources(root)
    features = "".join(f'"{name}", ' for name in sys.argv[4].split())
    text = (
        '#include "cli/version.h"\n'
        f'const char cli_build_id[] = "{build_id(root, paths, sys.argv[4:])}";\n'
        f"const char *const cli_features[] = {{{features}0}};\n"
    )
    depfile.write_text(f"{for_make(output)}: {' '.join(map(for_make, paths))}\n", "utf-8")
    # Left alone if it is right, so that nothing is compiled or linked again.
    if not output.exists() or output.read_text("utf-8") != text:
        output.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
