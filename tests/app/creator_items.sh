#!/usr/bin/env bash
# Adds items in the real window: a bad one, one for this time only, and one that is kept.
# shellcheck source=creator.sh
source "$(dirname "$0")/creator.sh"
jq '{asset, buffers, bufferViews, accessors, scenes: [{nodes: [0]}], nodes: [{name: "Fez", mesh: 0}],
     meshes: [{primitives: [{attributes: {POSITION: 11}, material: 0}]}],
     materials: [{name: "red", doubleSided: true, pbrMetallicRoughness: {baseColorFactor: [1, 0, 0, 1]},
                  extensions: {KHR_materials_unlit: {}}}]}' "$puppet" >red_hat.gltf
jq '.materials[0].name = "blue" | .materials[0].pbrMetallicRoughness.baseColorFactor = [0, 0, 1, 1]' red_hat.gltf >plume.gltf
head -c 200 red_hat.gltf >broken.gltf
add_ons=$XDG_DATA_HOME/likeness/add-ons/puppet
# shows AREA COLOUR
shows() { import -window "$window" -crop "$1" -depth 8 txt: | grep "#$2" >/dev/null; }
view=880x700+0+40
panel=380x600+895+130
add() { press ctrl+i && name_file "$PWD/$1"; }

open_creator 2>log
drag 1080 394 1275 394
press ctrl+s
name_file "$PWD/look.json"
eventually titled look.json

echo "A bad file is refused by name, and changes nothing."
add broken.gltf
eventually grep -q broken.gltf log
press Return
titled look.json >/dev/null

echo "An item that is not kept is worn, gets a thumbnail, and outlasts a reload."
add plume.gltf
press Return
eventually titled '\*look.json'
press Escape
eventually shows "$view" 0000FF
click 1035 92
eventually shows "$panel" 0000FF
echo >>puppet.gltf
sleep 3
save
saved '.parts.plume == "plume" and .parameters.eye == 1'
test ! -e "$add_ons"
shows "$view" 0000FF

echo "One whose name mentions a part joins it, and is kept."
add red_hat.gltf
press Return
eventually titled '\*look.json'
press Return
eventually test -s "$add_ons/red_hat.glb"
save
saved '.parts.hat == "red_hat" and .parameters.eye == 1'
"$likeness" render puppet.gltf --add "$add_ons" --part hat=red_hat --size 64x64 -o seen.png
convert seen.png txt: | grep FF0000 >/dev/null

echo "Undo goes back through both, to before the first."
press ctrl+z ctrl+z ctrl+z
save
saved '(.parts.hat // "none") == "none" and (.parts.plume // "none") == "none" and .parameters.eye == null'
