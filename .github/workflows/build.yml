name: build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: ./dev test
      - run: ./dev windows
      - run: ./dev release
      - uses: actions/upload-artifact@v4
        with: {name: packages, path: build/dist}

  # The zip that is released, on Windows itself.
  windows:
    needs: linux
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {name: packages, path: build/dist}
      - run: unzip -q build/dist/*.zip -d build
      - run: tests/system.sh build/re2dbake-*/re2dbake.exe

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: ./dev test
      - name: Pack it, for a Mac with the same Homebrew packages
        run: |
          name=re2dbake-$(build/release/re2dbake --version | sed -n '1s/^re2dbake //p')-macos-$(uname -m)
          meson configure build/release --prefix "$PWD/build/$name" -Ddefault_library=static
          meson install -C build/release
          tar -C build -czf "build/$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v4
        with: {name: macos, path: build/re2dbake-*.tar.gz}

  image:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: docker build -t re2dbake .
      - run: docker run --rm re2dbake sh -c 're2dbake init game && re2dbake test game'

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, windows, macos, image]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {merge-multiple: true}
      - run: sha256sum re2dbake-*-macos-*.tar.gz >>SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes re2dbake* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
