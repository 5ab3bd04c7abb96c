#!/usr/bin/env bash
# Clips on the command line. The stick figure's "raise" lifts its left arm from level to upright in two seconds.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
unset DISPLAY
stick=$fixtures/stick.gltf
draw() { "$likeness" render "${@:2}" --size 120x120 --background none -o "$1"; }
# Of what is solid in a picture: 100 times its width over its height.
proportion() { convert "$1" -alpha extract -threshold 90% -trim -format '%[fx:round(100*w/h)]' info:; }
clips() { "$likeness" inspect "$1" --json | jq -r '[.animations[].name] | join(" ")'; }

expect "the map" "4 null" "$("$likeness" inspect "$stick" --json | jq -r '"\(.humanoid.leftLowerArm) \(.humanoid.jaw)"')"

# At rest it is 1.7 wide and 1.8 high. With the arm up, it is 1.1 wide and 2.15 high.
draw rest.png "$stick"
draw raised.png "$stick" --animation raise --time 2
(($(proportion rest.png) > 88 && $(proportion rest.png) < 100))
(($(proportion raised.png) > 46 && $(proportion raised.png) < 56))

echo "A clip from a rig with other names plays the same, also once baked or packed."
jq '.nodes[].name |= "rig:" + . | .animations[0].name = "salute"' "$stick" >other.gltf
draw borrowed.png "$stick" --motion other.gltf --animation salute --time 2
"$likeness" bake "$stick" --motion other.gltf --motion builtin --clip 'sal*' --clip walk -o baked.glb
expect "the baked clips" "raise glide salute walk" "$(clips baked.glb)"
"$likeness" pack baked.glb -o baked.likeness
draw packed.png baked.likeness --animation salute --time 2
for picture in borrowed packed; do
    expect "$picture" "$(proportion raised.png)" "$(proportion "$picture.png")"
done

cp other.gltf more.gltf
"$likeness" bake "$stick" --motion other.gltf --motion more.gltf --clip salute -o both.glb
expect "clips that share a name" "raise glide other/salute more/salute" "$(clips both.glb)"

warns '"glide" replaces' bake "$stick" --motion other.gltf -o replaced.glb
jq 'del(.meshes[0].primitives[0].targets, .meshes[0].extras)' other.gltf >plain.gltf
warns 'plain.gltf is taken as the model' bake --motion other.gltf plain.gltf -o globbed.glb

echo "Refusals."
refuses 1 '--motion builtin' render "$stick" --animation walk -o never
refuses 1 '"humanoid"' render "$puppet" --motion other.gltf --animation salute -o never
refuses 1 leftUpperArm bake "$stick" --motion "$puppet" -o never
refuses 1 '"salute"' render "$stick" --motion other.gltf --animation salut -o never
refuses 1 '"salute"' bake "$stick" --motion other.gltf --clip salut -o never
refuses 2 '--motion' bake "$stick" --clip raise -o never
cp baked.glb motion.glb
refuses 1 motion.glb bake "$stick" --motion motion.glb -o motion.glb
cmp baked.glb motion.glb
test ! -e never

echo "Controls name the bones that nothing else can."
jq '.nodes |= [to_entries[] | .value.name = "n\(.key)" | .value]' "$stick" >nameless.gltf
echo '{"humanoid": {"hips": "n0", "leftUpperArm": "n3", "leftLowerArm": "n4", "rightUpperArm": "n9", "rightLowerArm": "n10",
    "leftUpperLeg": "n6", "leftLowerLeg": "n7", "rightUpperLeg": "n12", "rightLowerLeg": "n13"}}' >nameless.controls.json
draw named.png "$stick" --motion nameless.gltf --animation raise --time 2
expect "a stated map" "$(proportion raised.png)" "$(proportion named.png)"
