#!/usr/bin/env bash
# Commands that make or fit geometry. Every expected number is worked out by hand from the fixtures.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
unset DISPLAY

# The puppet's body is a strip with the vertices (0,0) (1,0) (0,1) (1,1) (0,2) (1,2). "tall" lifts the last four by
# 0.5. "eye" pushes the fifth forward by 0.5 or back by 0.25. "blink" lowers the sixth by 0.125, and a corrective
# pushes that one forward by 0.25 x blink x eye.

floats() { perl -e 'print pack "f<*", @ARGV' -- "$@"; }
json_size() { od -An -tu4 -j12 -N4 "$1" | xargs; }
json_of() { dd if="$1" iflag=skip_bytes,count_bytes skip=20 count="$(json_size "$1")" status=none; }

# positions GLB NODE: to the millimetre, read without Likeness.
positions() {
    local offset bytes
    read -r offset bytes < <(json_of "$1" | jq -r --arg name "$2" '
        .accessors[.meshes[.nodes[] | select(.name == $name).mesh].primitives[0].attributes.POSITION] as $data |
        "\((.bufferViews[$data.bufferView].byteOffset // 0) + ($data.byteOffset // 0)) \($data.count * 12)"')
    od -An -v -tf4 -j$((28 + $(json_size "$1") + offset)) -N"$bytes" "$1" | jq -sr 'map((. * 1000 | round) / 1000 + 0) | join(" ")'
}

echo "bake --keep folds in the rest, and leaves the kept slider working."
"$likeness" bake "$puppet" --set tall=1 --set eye=0.5 --keep blink -o kept.glb
expect "the folded shape" "0 0 0 1 0 0 0 1.5 0 1 1.5 0 0 2.5 0.25 1 2.5 0" "$(positions kept.glb Body)"
expect "the live targets" '["blink","blink_on_large_eye"]' "$(json_of kept.glb | jq -c '.meshes[.nodes[0].mesh].extras.targetNames')"
"$likeness" bake kept.glb --set blink=1 -o shut.glb
expect "a blink" "0 0 0 1 0 0 0 1.5 0 1 1.5 0 0 2.5 0.25 1 2.375 0.125" "$(positions shut.glb Body)"

echo "fit --to finds the sliders of a sculpt."
unpack_puppet sculpt
floats 0 0 0 1 0 0 0 1.125 0 1 1.125 0 0 2.125 -0.125 1 2.125 0 | dd of=sculpt.bin conv=notrunc status=none
expect "the fitted sliders" "[25,-50]" "$("$likeness" fit "$puppet" --to sculpt.gltf | jq -c '[.parameters | .tall, .eye | . * 100 | round]')"

echo "conform makes a bib on the chest rise with it."
floats 0.25 1.25 0.02 0.75 1.25 0.02 0.5 1.75 0.02 >bib.bin
cat >bib.gltf <<'JSON'
{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Bib", "mesh": 0}],
 "meshes": [{"name": "Bib", "primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0.25, 1.25, 0.02], "max": [0.75, 1.75, 0.02]}],
 "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "bib.bin", "byteLength": 36}]}
JSON
"$likeness" conform "$puppet" bib.gltf -o dressed.glb
expect "the new part" '["bib",["bib","none"]]' "$("$likeness" inspect dressed.glb --json | jq -c '.parts[] | select(.name == "bib") | [.value, (.choices | sort)]')"
"$likeness" bake dressed.glb --set tall=0.5 -o tall.glb
expect "the bib" "0.25 1.5 0.02 0.75 1.5 0.02 0.5 2 0.02" "$(positions tall.glb Bib)"

echo "import-makehuman builds the miniature, from a folder that has been on a Mac."
cp -r "$fixtures/makehuman" data
printf '\0\5\26\7Mac OS X\377\376' | tee data/modifiers/._modeling_{modifiers,sliders}.json data/targets/macrodetails/._asian-male-young.target >/dev/null
"$likeness" import-makehuman data --wear data/hair/cap/cap.mhclo -o human.glb
millimetres() { "$likeness" inspect human.glb "$@" --json | jq '.measurements.height * 1000 | round'; }
# The slab is 1.6 m. A young Asian man adds 0.3 m and a woman takes off 0.06 m, and each is a sixth of the default.
expect "the default height" 1640 "$(millimetres)"
expect "a man's height" 1900 "$(millimetres --preset data/someone.mhm)"
expect "the cap" cap "$("$likeness" inspect human.glb --json | jq -r '.parts[] | select(.name == "hair").value')"
