#!/usr/bin/env bash
# Layers on the command line, against ImageMagick.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
unset DISPLAY
differences() { compare -metric AE -fuzz 1% "$1" "$2" null: 2>&1 || true; }

# texture_of GLB: prints its first image.
texture_of() {
    local json offset length
    json=$(od -An -tu4 -j12 -N4 "$1")
    read -r offset length < <(head -c $((20 + json)) "$1" | tail -c +21 |
        jq -r '.bufferViews[.images[0].bufferView] | "\(.byteOffset // 0) \(.byteLength)"')
    head -c $((28 + json + offset + length)) "$1" | tail -c "$length"
}

cp "$fixtures/poster.gltf" .
convert -seed 1 -size 64x64 plasma: -depth 8 PNG24:paper.png
convert -size 64x64 gradient:'#20c0ff-#ff802040' -rotate 90 -depth 8 PNG32:wash.png
convert -size 16x8 xc:red -fill blue -draw 'rectangle 0,0 3,3' PNG32:stamp.png
cat >poster.controls.json <<'END'
{ "parameters": [{ "name": "stamp" }],
  "layers": [{ "name": "wash", "material": "Paper", "image": "wash.png", "blend": "overlay" },
             { "name": "dye", "material": "Paper", "image": "wash.png", "blend": "multiply" },
             { "name": "stamp", "material": "Paper", "image": "stamp.png", "opacity": "stamp",
               "place": { "center": [0.5, 0.5], "size": [0.25, 0.125], "turn": 90 } }] }
END
convert paper.png wash.png -compose overlay -composite wash.png -compose multiply -composite \
    \( stamp.png -rotate 90 \) -gravity center -compose over -composite -alpha off expected.png

expect "inspect" '[["wash",1],["dye",1],["stamp",0]]' \
    "$("$likeness" inspect poster.gltf --json | jq -c '[.layers[] | [.name, .opacity]]')"
warns "" bake poster.gltf --set stamp=1 -o baked.glb
texture_of baked.glb >baked.png
expect "the baked texture" 0 "$(differences baked.png expected.png)"
warns '"stamp" cannot stay live' bake poster.gltf --keep stamp -o kept.glb

"$likeness" pack poster.gltf -o poster.likeness
"$likeness" render poster.gltf --set stamp=1 --size 96x96 -o live.png
"$likeness" render poster.likeness --set stamp=1 --size 96x96 -o packed.png
"$likeness" render baked.glb --size 96x96 -o flat.png
expect "the stamp" FF0000 "$(convert live.png -alpha off -format '%[hex:p{48,51}]' info:)"
cmp live.png packed.png
cmp live.png flat.png

echo "Faults."
head -c 60 wash.png >cut.png && mv cut.png wash.png
warns 'shown without its layers' render poster.gltf --size 8x8 -o damaged.png
refuses 1 'layer "wash": image "wash.png": it is damaged' bake poster.gltf -o never.glb
rm wash.png
warns 'there is no file' bake poster.gltf --set stamp=1 -o missing.glb
jq 'del(.meshes[0].primitives[0].attributes.TEXCOORD_0)' "$fixtures/poster.gltf" >poster.gltf
refuses 1 'has no UVs' inspect poster.gltf
