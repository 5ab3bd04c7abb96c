#!/usr/bin/env bash
# Adds a decal in the real window, drags it, and finds it again on the command line.
# shellcheck source=creator.sh
source "$(dirname "$0")/creator.sh"
cp "$fixtures/poster.gltf" puppet.gltf
convert -size 256x256 xc:white paper.png
convert -size 32x32 xc:red PNG32:Rose.png
add_on=$XDG_DATA_HOME/likeness/add-ons/puppet/decal_rose.glb
red_at() { [[ $(import -window "$window" -crop "1x1+$1+$2" -depth 8 -format '%[hex:p{0,0}]' info:) == FF0000* ]]; }

echo "It lands in the middle of the view."
open_creator
press ctrl+d
name_file "$PWD/Rose.png"
eventually test -s "$add_on"
eventually red_at 442 400
press ctrl+s
name_file "$PWD/look.json"
eventually titled look.json
saved '.parts.decal_rose == "rose"'

echo "Its middle moves it, its rim turns and sizes it, and each drag is one step of undo."
drag 442 400 342 300
eventually red_at 342 300
drag 364 300 342 360
save
saved '.parameters | .decal_rose_u < 0.4 and .decal_rose_size > 2 and (.decal_rose_turn - 90 | fabs) < 10'
press ctrl+z
save
saved '.parameters | .decal_rose_u < 0.4 and (.decal_rose_size // 1) == 1'

echo "Nobody has it unless they ask."
reds() { "$likeness" render puppet.gltf --add "$add_on" "$@" --size 128x128 -o seen.png && convert seen.png txt: | { grep -c FF0000 || true; }; }
expect "the default look" 0 "$(reds)"
(($(reds --preset look.json) > 30))
