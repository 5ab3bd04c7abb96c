#!/usr/bin/env bash
# usage: sources.sh FOLDER
# Stands in for the upstream downloads with Debian's copies of them, and writes FOLDER/offline.cmake for `cmake -C`.
# An archive that has the pinned hash goes through the build's own check and unpacking. The others, which Debian has
# repacked or has at a near version, are given as source folders.
set -euo pipefail
catalog=$(cd "$(dirname "$0")/../.." && pwd)/cmake/dependencies/catalog.cmake
mkdir -p "$1"/{apt/{lists/partial,parts},downloads}
cd "$1"
[[ offline.cmake -nt $catalog ]] && exit

# Our name, then Debian's package and release.
sources=(
    glm=glm/trixie expected=tl-expected/trixie highway=highway/trixie eigen=eigen3/trixie utfcpp=utfcpp/trixie
    fast_float=fast-float/trixie json=nlohmann-json3/trixie zlib=zlib/trixie tinygltf=tinygltf/trixie
    stb=libstb/trixie xxhash=xxhash/trixie meshoptimizer=meshoptimizer/bookworm webp=libwebp/trixie
    draco=draco/trixie khronos=libglvnd/trixie cli11=cli11/trixie glfw=glfw3/trixie imgui=imgui/bookworm
    googletest=googletest/trixie
)

# The system's own mirror, and none of its settings changed.
# shellcheck disable=SC2016  # apt expands it.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
for release in bookworm trixie; do
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main"
done >apt/parts/sources.list
apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/apt/parts"
    -o Dir::State::Lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt" -o APT::Sandbox::User="$(id -un)")
"${apt[@]}" update

echo "set(LIKENESS_DOWNLOADS \"$PWD/downloads\" CACHE PATH \"\" FORCE)" >offline.new
for source in "${sources[@]}"; do
    name=${source%=*} package=${source#*=}
    "${apt[@]}" source --tar-only --only-source "$package" >/dev/null
    for archive in "${package%/*}"_*.orig.tar.*; do
        [[ $archive != *.asc ]] || continue
        hash=$(sha256sum "$archive" | cut -d' ' -f1)
        if grep -q "$hash" "$catalog"; then
            cp "$archive" "downloads/$hash.tar.${archive##*.}"
        else
            mkdir -p "$name"
            tar -xf "$archive" -C "$name" --strip-components=1
            echo "set(FETCHCONTENT_SOURCE_DIR_LIKENESS_${name^^} \"$PWD/$name\" CACHE PATH \"\" FORCE)" >>offline.new
        fi
    done
done
mv offline.new offline.cmake
