#!/usr/bin/env bash
# usage: run.sh BUILD_FOLDER
# Installs, packages, and builds consumers outside the checkout.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
mkdir consumer
cp "$root"/tests/package/{CMakeLists.txt,*.cpp} "$root/app/examples/own_meshes.cpp" consumer
unavailable=(-DCMAKE_DISABLE_FIND_PACKAGE_{draco,meshoptimizer,PkgConfig,OpenGL,glfw3,TinyGLTF,GTest}"=ON" --no-warn-unused-cli)

# consume FOLDER [CMAKE OPTION]...
consume() {
    cmake -S consumer -B "$@" -G Ninja >/dev/null
    cmake --build "$1" >/dev/null
    expect "the consumer in $1" "head 0 0.5, lashes 0.5" "$("$1/own_meshes")"
}

cmake --install "$build" --prefix "$PWD/first" >/dev/null
mv first "moved away"
"moved away/bin/likeness" check >/dev/null
consume small -DSMALL=ON -DCMAKE_PREFIX_PATH="$PWD/moved away" "${unavailable[@]}"
consume whole -DCMAKE_PREFIX_PATH="$PWD/moved away"
expect "the whole SDK" "4 sliders" "$(whole/everything "$fixtures/puppet.gltf")"
consume fetched -DLIKENESS_GIT_URL="file://$root" -DLIKENESS_GIT_TAG="$(git -C "$root" rev-parse HEAD)" "${unavailable[@]}"

cpack --config "$build/CPackConfig.cmake" -B "$PWD" >/dev/null
dpkg-deb --extract likeness_*.deb deb
deb/usr/bin/likeness render --preset deb/usr/share/likeness/presets/mara.json --size 32x32 -o deb.png
test -s deb/usr/share/likeness/OpenSans-Regular.ttf
echo "The package works."
