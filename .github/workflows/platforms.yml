name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.compiler }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { compiler: MSVC, os: windows-2025 }
          - { compiler: Apple Clang, os: macos-15 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: git clone https://github.com/microsoft/vcpkg build/vcpkg-root
      - name: Build
        env:
          VCPKG_ROOT: ${{ github.workspace }}/build/vcpkg-root
        run: |
          cmake --preset vcpkg
          cmake --build --preset vcpkg --parallel
      - name: The library's tests
        run: ctest --preset vcpkg
      - name: The command
        run: |
          cmake --install build/vcpkg --config Release --prefix build/installed
          build/installed/bin/tilereel optimize examples/harbour/harbour.json -o build/packed/map.tmj --verify
          build/installed/bin/tilereel build examples/village/session-editor-state.json -o build/village/map.json

  wheels:
    name: Wheels on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15, macos-15-intel, ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: git clone https://github.com/microsoft/vcpkg build/vcpkg-root
      - run: pipx run cibuildwheel==4.4.0 --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: dist/*.whl
