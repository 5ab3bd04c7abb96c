#!/usr/bin/env bash
# Pictures, with no display.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
unset DISPLAY
draw() { "$likeness" render "${@:2}" --size 064x048 -o "$1"; }
# The pixels that differ by more than rounding.
differences() { compare -metric AE -fuzz 2% "$1" "$2" null: 2>&1 || true; }

MESA_GL_VERSION_OVERRIDE=3.3 refuses 1 'OpenGL 4.3' render "$puppet" --gpu -o never
test ! -e never

# Unlit skin comes out in its own colour, and the middle of the picture is on the body.
unpack_puppet unlit '.materials[0].extensions = {KHR_materials_unlit: {}} | .extensionsUsed += ["KHR_materials_unlit"]'
look=(--color 'skin=#c02040' --set tall=1)
draw cpu.png unlit.gltf "${look[@]}"
draw gpu.png unlit.gltf "${look[@]}" --gpu
draw short.png unlit.gltf --color 'skin=#c02040' --gpu
expect "the GPU's picture" "64x48 C02040" "$(convert gpu.png -alpha off -format '%wx%h %[hex:p{32,24}]' info:)"
expect "the GPU against the CPU" 0 "$(differences cpu.png gpu.png)"
(($(differences gpu.png short.png) > 50))

"$likeness" pack unlit.gltf -o unlit.likeness
draw packed.png unlit.likeness "${look[@]}"
cmp cpu.png packed.png

warns 'end its name in .png' render unlit.gltf --size 8x8 -o picture.jpg
