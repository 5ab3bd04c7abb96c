#!/usr/bin/env bash
# Commands that make or fit geometry. Every expected number is worked out by hand from the fixtures.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
unset DISPLAY

# The puppet's body is a strip with the vertices (0,0) (1,0) (0,1) (1,1) (0,2) (1,2). "tall" lifts the last four by
# 0.5. "eye" pushes the fifth forward by 0.5 or back by 0.25. "blink" lowers the sixth by 0.125, and a corrective
# pushes that one forward by 0.25 x blink x eye.

echo "bake --keep folds in the rest, and leaves the kept slider working."
"$likeness" bake "$puppet" --set tall=1 --set eye=0.5 --keep blink -o kept.glb
expect "the folded shape" "0 0 0 1 0 0 0 1.5 0 1 1.5 0 0 2.5 0.25 1 2.5 0" "$(positions kept.glb Body)"
expect "the live targets" '["blink","blink_on_large_eye"]' "$(json_of kept.glb | jq -c '.meshes[.nodes[0].mesh].extras.targetNames')"
"$likeness" bake kept.glb --set blink=1 -o shut.glb
expect "a blink" "0 0 0 1 0 0 0 1.5 0 1 1.5 0 0 2.5 0.25 1 2.375 0.125" "$(positions shut.glb Body)"

echo "An alias is listed by inspect and works in --set, also once packed."
"$likeness" pack "$puppet" --controls "$fixtures/version2/aliases.controls.json" -o face.likeness 2>/dev/null
expect "the faces" '{"arkit":["eyeBlinkLeft","eyeSquintLeft"],"visemes":[]}' "$("$likeness" inspect face.likeness --json | jq -c .faces)"
"$likeness" inspect face.likeness -o face.txt
grep -q "ARKit, 2 of 52 *eyeBlinkLeft eyeSquintLeft$" face.txt
"$likeness" bake face.likeness --set eye=1 --set eyeBlinkLeft=1 -o wink.glb
expect "a wink" "0 0 0 1 0 0 0 1 0 1 1 0 0 2 0.5 1 1.875 0.25" "$(positions wink.glb Body)"
refuses 1 'no shape for "eyeBlinkRight"' inspect face.likeness --set eyeBlinkRight=1
warns "a plain engine will not drive" bake face.likeness --set eye=1 --keep eyeBlinkLeft -o live.glb

echo "fit --to finds the sliders of a sculpt."
unpack_puppet sculpt
floats 0 0 0 1 0 0 0 1.125 0 1 1.125 0 0 2.125 -0.125 1 2.125 0 | dd of=sculpt.bin conv=notrunc status=none
expect "the fitted sliders" "[25,-50]" "$("$likeness" fit "$puppet" --to sculpt.gltf | jq -c '[.parameters | .tall, .eye | . * 100 | round]')"

echo "import-makehuman builds the miniature, from a folder that has been on a Mac."
cp -r "$fixtures/makehuman" data
printf '\0\5\26\7Mac OS X\377\376' | tee data/modifiers/._modeling_{modifiers,sliders}.json data/targets/macrodetails/._asian-male-young.target >/dev/null
"$likeness" import-makehuman data --wear data/hair/cap/cap.mhclo -o human.glb
millimetres() { "$likeness" inspect human.glb "$@" --json | jq '.measurements.height * 1000 | round'; }
# The slab is 1.6 m. A young Asian man adds 0.3 m and a woman takes off 0.06 m, and each is a sixth of the default.
expect "the default height" 1640 "$(millimetres)"
expect "a man's height" 1900 "$(millimetres --preset data/someone.mhm)"
expect "the cap" cap "$("$likeness" inspect human.glb --json | jq -r '.parts[] | select(.name == "hair").value')"
