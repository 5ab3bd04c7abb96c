#!/usr/bin/env bash
# What -o may and may not do to the files around it.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
unset DISPLAY
mkdir in
convert -size 1x1 xc:red in/skin.png
unpack_puppet "in/my hero" '.images = [{uri: "skin.png"}] | del(.extensions, .extensionsUsed)'
hero="in/my hero.gltf"
echo '{}' | tee "in/my hero.controls.json" in/other.json >/dev/null
echo '{"parameters": {"tall": 1}}' | tee in/look.json in/random-1-00001.json >/dev/null
"$likeness" bake "$hero" --keep '*' -o in/plain.glb
cp "$fixtures/makehuman/hair/cap/cap.mhclo" in/cap
ln -s in/plain.glb soft.glb
ln in/plain.glb hard.glb

echo "No command writes over what it reads."
before=$(cksum in/*)
spares() { refuses 1 'would be lost' "$@"; }
for command in bake preset inspect pack render; do
    for output in in/plain.glb ./in/../in/plain.glb soft.glb hard.glb; do
        spares "$command" in/plain.glb -o "$output"
    done
    for output in "in/my hero.bin" in/skin.png "in/my hero.controls.json"; do
        spares "$command" "$hero" -o "$output"
    done
done
spares preset "$hero" --controls in/other.json -o in/other.json
spares inspect "$hero" --preset in/look.json --json -o in/look.json
spares inspect "$hero" --preset in/look.json --starter-controls -o in/look.json
spares mix "$hero" --with in/look.json -o in/look.json
spares mix "$hero" --preset in/look.json --with in/other.json -o in/look.json
spares fit "$hero" --to in/plain.glb -o soft.glb
spares conform "$hero" in/plain.glb -o hard.glb
spares conform in/plain.glb "$hero" -o "in/my hero.bin"
spares random "$hero" --preset in/random-1-00001.json --seed 1 --count 2 -o in
spares import-makehuman "$fixtures/makehuman" --wear in/cap -o in/cap
expect "the inputs" "$before" "$(cksum in/*)"

echo "A preset or controls may be brought up to date in place."
echo '{"parameters": {"tall": 1}, "colors": {"skin": "#102030"}, "level": 7}' >mine.json
warns '' preset "$hero" --preset mine.json --set eye=0.5 -o mine.json
expect "an edited preset" '[1,0.5,7]' "$(jq -c '[.parameters.tall, .parameters.eye, .level]' mine.json)"
echo '{"parameters": [{"name": "tall", "label": "Stature"}]} // Mine.' >"in/my hero.controls.json"
warns 'without its comments' inspect "$hero" --starter-controls -o "in/my hero.controls.json"
expect "refreshed controls" Stature "$(jq -r '.parameters[] | select(.name == "tall").label' "in/my hero.controls.json")"

echo "Controls beside a result would be applied to it."
warns 'my hero.controls.json' bake "$hero" -o "in/my hero.glb"
warns '' pack "$hero" -o "in/my hero.likeness"

echo "A name of another kind of file is refused, one of a related kind warns, and any other is taken."
mkdir named
for wrong in bake:a.png bake:a.JSON bake:a.fbx pack:a.glb pack:a.vrm render:a.glb preset:a.glb preset:a.gltf \
    preset:a.mhm preset:a.controls.json inspect:a.png; do
    refuses 1 'end its name in' "${wrong%:*}" "$hero" -o "named/${wrong#*:}"
done
refuses 1 'end its name in .glb' conform "$hero" in/plain.glb -o named/a.json
refuses 1 'end its name in .glb' import-makehuman "$fixtures/makehuman" -o named/a.obj
refuses 1 'end its name in .json' mix "$hero" --with mine.json -o named/a.png
refuses 1 'end its name in .json' fit "$hero" --measure height=2.2 -o named/a.likeness
expect "refused names" "" "$(ls -A named)"
for related in bake:a.gltf bake:a.vrm bake:a.likeness inspect:a.json; do
    warns 'end its name in' "${related%:*}" "$hero" -o "named/${related#*:}"
done
for fine in bake:b.GLB bake:b bake:b.v2 pack:b.dat preset:b.txt; do
    warns '' "${fine%:*}" "$hero" -o "named/${fine#*:}"
done
"$likeness" bake "$puppet" -o named/real.vrm 2>err
expect "a VRM under its own name" 0 "$(grep -c 'end its name' err || true)"

echo "An open descriptor is written where it stands."
look=$("$likeness" preset "$hero")
ln -s /dev/stdout link
for name in /dev/stdout /dev/fd/1 link; do
    echo earlier >log
    "$likeness" preset "$hero" -o "$name" >>log
    expect "appending through $name" "earlier"$'\n'"$look" "$(<log)"
done
{ echo earlier && "$likeness" preset "$hero" -o /dev/stdout && echo later; } >log
expect "a shared position" "earlier"$'\n'"$look"$'\n'"later" "$(<log)"

echo "A write that fails part of the way, as on a full disk, keeps the old file and leaves no other."
mkdir full && echo old >full/out.glb
(ulimit -f 1 && refuses 1 'cannot write it' bake "$hero" --keep '*' -o full/out.glb)
expect "a failed save" "out.glb old" "$(ls -A full) $(<full/out.glb)"

echo "An interrupt ends the program, and leaves only whole files."
for signal in INT TERM HUP INT TERM HUP; do
    rm -rf crowd
    env --default-signal "$likeness" random "$hero" --seed 1 --count 100000 -o crowd &
    started+=($!)
    eventually test -e crowd/random-1-00003.json
    kill -s "$signal" $!
    status=0
    wait $! 2>/dev/null || status=$?
    expect "the end after $signal" "$signal" "$(kill -l "$status")"
    expect "strays after $signal" "" "$(find crowd -type f \( -empty -o ! -name 'random-*.json' \))"
done
