# The compilers that Debian does not have. Each builds from a bare checkout, with only CMake.
name: Platforms
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - name: Configure
        run: cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON -DLIKENESS_FETCH=ALL
      - name: Build
        run: cmake --build build --config Release --parallel 4
      # These machines have no OpenGL 3.3.
      - name: Test
        run: ctest --test-dir build --build-config Release --parallel 4 --output-on-failure --label-exclude opengl
      - name: Package
        run: cpack --config build/CPackConfig.cmake -C Release -B package
      - uses: actions/upload-artifact@v4
        with:
          name: likeness-${{ matrix.os }}
          path: package/*.zip
