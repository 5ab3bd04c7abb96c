#!/usr/bin/env bash
# usage: installed.sh BUILD_FOLDER TOOLCHAIN EMULATOR...
# Installs a build that fetched its dependencies, and builds consumers in C++ and in C from that alone.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
cmake --install "$build" --prefix "$PWD/first" >/dev/null
mv first "moved away"
expect "the files that name the build" "" "$(grep -rlF "$root" "moved away/lib/cmake" || true)"
mkdir consumer
cp "$root"/app/examples/{own_meshes.cpp,avatar.c,or_quit.hpp} "$root"/tests/ports/{CMakeLists.txt,fingerprint.cpp} consumer
cmake -S consumer -B built -G Ninja --toolchain "$2" -Dlikeness_DIR="$PWD/moved away/lib/cmake/likeness" >/dev/null
cmake --build built >/dev/null
expect "the C++ consumer" "head 0 0.5, lashes 0.5" "$("${@:3}" built/own_meshes)"
"${@:3}" built/fingerprint "$puppet" "$fixtures/version2/puppet.rules.json" >looks.txt
expect "the looks of the consumer of io" 500 "$(grep -c '^lk2_' looks.txt)"
"${@:3}" built/avatar "$puppet" "$root/tests/c/tall.json" avatar.glb >/dev/null 2>&1
expect "the C consumer's file" glTF "$(head -c 4 avatar.glb)"
echo "The installed package works."
