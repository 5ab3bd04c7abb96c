#!/usr/bin/env bash
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
unset DISPLAY
puppet=$fixtures/puppet.gltf

# refuses STATUS MESSAGE ARGUMENT...
refuses() {
    local status=0
    "$likeness" "${@:3}" >out 2>err || status=$?
    expect "the status of ${*:3}" "$1" "$status"
    expect "the output of ${*:3}" "" "$(<out)"
    grep -qF -- "$2" err || expect "the message of ${*:3}" "$2" "$(<err)"
}

refuses 2 'did you mean "inspect"' inspcet
refuses 2 '--output is required' bake "$puppet"
refuses 2 'expected PARAMETER=VALUE' inspect "$puppet" --set eye
refuses 2 'a width and a height' render "$puppet" --size 0x5 -o never
refuses 2 'follows its own --with' mix "$puppet" --amount 1 --with a.json
refuses 1 'did you mean "eye"' bake "$puppet" --set eyes=1 -o never
refuses 1 'finite number' bake "$puppet" --set eye=nan -o never
refuses 1 'no animation named "7"' bake "$puppet" --animation 7 -o never
refuses 1 'mistyped' preset "$puppet" --preset lk1_AAAAAAAA -o never
refuses 1 'out of reach' fit "$puppet" --measure height=9 -o never
refuses 1 'cannot open a display' "$puppet"
MESA_GL_VERSION_OVERRIDE=3.3 refuses 1 'OpenGL 4.3' render "$puppet" --gpu -o never
test ! -e never
for command in edit inspect preset bake render random mix fit pack check conform import-makehuman; do
    "$likeness" "$command" --help | grep "^  likeness $command " >/dev/null
done

# A write that fails part of the way, as on a full disk, keeps the old file and leaves no other.
mkdir full && echo old >full/out.glb
(ulimit -f 1 && refuses 1 'cannot write it' bake "$puppet" --keep '*' -o full/out.glb)
expect "a failed save" "out.glb old" "$(ls -A full) $(<full/out.glb)"

"$likeness" preset --set eye=-0.5 "$puppet" --color skin=#102030 --part hat=cone -o a.json
echo '{"parameters": {"tall": 1}}' >b.json
state='[(.parameters[] | select(.name == "eye", .name == "tall").value), .colors[0].value, .parts[0].value, .measurements.height]'
inspect() { "$likeness" inspect "$@" --json | jq -c "$state"; }
expect "merged presets" '[-0.5,1,"#102030","cone",3]' "$(inspect "$puppet" --preset a.json --preset b.json)"
expect "the order of state" '[0.75,0,"#102030","cone",2.5]' "$(inspect "$puppet" --weight eye_small=0.25 --set eye=1 --preset a.json)"
expect "a share code" '[-0.5,0,"#102030","cone",2.5]' "$(inspect "$puppet" --preset "$("$likeness" preset "$puppet" --preset a.json --code)")"
expect "a mix" '{"age":0.25,"eye":-0.375,"tall":0.25}' "$("$likeness" mix "$puppet" --preset a.json --with b.json --amount 0.25 | jq -c .parameters)"
expect "a fit" 50 "$("$likeness" fit "$puppet" --measure height=2.25 --lock 'eye*' | jq '.parameters.tall * 100 | round')"
"$likeness" inspect "$puppet" --starter-controls >starter.json
expect "starter controls" "$(inspect "$puppet")" "$(inspect "$puppet" --controls starter.json)"

"$likeness" random "$puppet" --seed 5 --count 2 -o few
"$likeness" random "$puppet" --seed 5 --count 4 -o more
cmp few/random-5-00001.json more/random-5-00001.json

expect "packing under a glTF's name" refused "$("$likeness" pack "$puppet" -o packed.glb 2>/dev/null || echo refused)"
"$likeness" pack "$puppet" -o puppet.likeness
"$likeness" render "$puppet" --preset a.json --size 64x48 -o gltf.png
"$likeness" render puppet.likeness --preset a.json --size 64x48 -o packed.png
"$likeness" render "$puppet" --size 64x48 --gpu -o default.png
cmp gltf.png packed.png
expect "different looks" different "$(cmp -s gltf.png default.png || echo different)"

expect "the bundled character and its presets" "No findings." "$("$likeness" check)"
expect "a name that is gone" '["missing-name","tail_short"]' "$("$likeness" check "$puppet" --preset "$fixtures/version1/puppet.preset.json" --json |
    jq -c '.findings[] | select(.finding == "missing-name") | [.finding, .target]' || true)"
