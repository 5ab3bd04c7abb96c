#!/usr/bin/env bash
# Too slow for the sanitizers.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
unset DISPLAY
expect "the bundled character and its presets" "No findings." "$("$likeness" check)"

# Three images of a gigabyte each, two of them unused.
cp "$fixtures/black-16384.png" huge.png
unpack_puppet huge '.images = [range(3) | {uri: "huge.png"}] | .textures = [{source: 2}] |
    .materials[0].pbrMetallicRoughness.baseColorTexture = {index: 0}'
command time -f %M -o kilobytes "$likeness" render huge.gltf --size 64x48 -o huge-picture.png 2>err
grep -qF 'images[2]: it is shown at 8192 by 8192' err
(($(<kilobytes) < 1200000)) || expect "the peak memory in kilobytes" "under 1200000" "$(<kilobytes)"
