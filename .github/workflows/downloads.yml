name: Downloads

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, runner: ubuntu-24.04 }
          - { system: windows, runner: windows-2022 }
          - { system: macos, runner: macos-14 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      # The shipped files are built into the program, and must keep their line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: scripts/package ${{ matrix.system }}
      - name: Check a shipped graph with what was built
        run: for folder in target/downloads/*-*/release; do "$folder/spume" check open_ocean; done
      - uses: actions/upload-artifact@v4
        with:
          name: spume-${{ matrix.system }}
          path: dist/*
          if-no-files-found: error
