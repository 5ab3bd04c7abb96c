#!/usr/bin/env bash
# Add-ons on the command line: --add, the folder beside a model, and the files that commands write.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
unset DISPLAY

# A bib on the puppet's chest, which "tall" lifts by 0.5.
floats 0.25 1.25 0.02 0.75 1.25 0.02 0.5 1.75 0.02 >bib.bin
cat >bib.gltf <<'JSON'
{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Bib", "mesh": 0}],
 "meshes": [{"name": "Bib", "primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0.25, 1.25, 0.02], "max": [0.75, 1.75, 0.02]}],
 "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "bib.bin", "byteLength": 36}]}
JSON
lifted="0.25 1.5 0.02 0.75 1.5 0.02 0.5 2 0.02"
parts() { "$likeness" inspect "$@" --json | jq -r '[.parts[] | "\(.name)=\(.value) of \(.choices | sort | join(","))"] | join("; ")'; }

echo "conform makes it rise with the chest."
"$likeness" conform "$puppet" bib.gltf -o dressed.glb
expect "the new part" "hat=none of cone,none; bib=bib of bib,none" "$(parts dressed.glb)"
"$likeness" bake dressed.glb --set tall=0.5 -o tall.glb
expect "the conformed bib" "$lifted" "$(positions tall.glb Bib)"

echo "So does --add, from a glTF or a packed file, and a bake has it only if it is worn."
"$likeness" pack bib.gltf -o bib.likeness
for item in bib.gltf bib.likeness; do
    expect "the part" "hat=none of cone,none; bib=none of bib,none" "$(parts "$puppet" --add $item)"
    "$likeness" bake "$puppet" --add $item --part bib=bib --set tall=0.5 -o tall.glb
    expect "the added bib" "$lifted" "$(positions tall.glb Bib)"
done
"$likeness" bake "$puppet" --add bib.gltf -o bare.glb
expect "meshes of a bare bake" 1 "$(json_of bare.glb | jq '.meshes | length')"
refuses 1 bib.bin bake "$puppet" --add bib.gltf -o bib.bin

echo "The folder beside a model loads by itself, and a bad file in it stops only check."
cp "$puppet" hero.gltf
mkdir -p hero.add-ons/winter
"$likeness" conform hero.gltf bib.gltf --add-on --part hat --name "écharpe" -o hero.add-ons/winter/scarf.glb
expect "the joined part" "hat=none of cone,none,écharpe" "$(parts hero.gltf)"
"$likeness" preset hero.gltf --part hat=écharpe --set tall=0.5 -o look.json
"$likeness" bake hero.gltf --preset look.json -o tall.glb
expect "the scarf" "$lifted" "$(positions tall.glb Bib)"
"$likeness" inspect hero.gltf --starter-controls -o starter.json
expect "the part, under starter controls" "$(parts hero.gltf)" "$(parts hero.gltf --controls starter.json)"
errors() { { "$likeness" check hero.gltf --json || true; } | jq -c '[.findings[] | select(.severity == "error").finding] | unique'; }
expect "the puppet's own finding" '["torn-seam"]' "$(errors)"
echo nonsense >hero.add-ons/broken.glb
warns broken.glb preset hero.gltf --preset look.json -o again.json
expect "the finding" '["bad-add-on","torn-seam"]' "$(errors)"
refuses 1 broken.glb inspect "$puppet" --add hero.add-ons/broken.glb

echo "A save whose item is missing warns, and keeps the name."
warns écharpe preset "$puppet" --preset look.json --set eye=1 -o look.json
expect "the kept item" écharpe "$(jq -r .parts.hat look.json)"

echo "Each item that a target moves is listed with it."
cp bib.gltf apron.gltf
expect "the nodes" "[0,1,4,5]" "$("$likeness" inspect "$puppet" --add bib.gltf --add apron.gltf --json | jq -c '[.targets[] | select(.name == "tall").bindings[].node]')"
