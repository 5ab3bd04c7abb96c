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

echo "Lights and backdrops."
refuses 2 '"studio", "soft", "sunset" or "dramatic"' render "$puppet" --light noon -o never
refuses 2 "or none" render "$puppet" --background transparent -o never
draw default.png "$puppet"
draw stated.png "$puppet" --light studio --background '#cdd8df'
cmp default.png stated.png
for light in soft sunset dramatic; do
    draw "$light.png" "$puppet" --light "$light"
    (($(differences default.png "$light.png") > 100))
done
draw navy.png unlit.gltf "${look[@]}" --background '#102040'
expect "a backdrop" "102040FF C02040FF" "$(convert navy.png -format '%[hex:p{0,0}] %[hex:p{32,24}]' info:)"
draw clear.png unlit.gltf "${look[@]}" --background none
expect "no backdrop" "00000000 C02040FF" "$(convert clear.png -format '%[hex:p{0,0}] %[hex:p{32,24}]' info:)"
