#!/usr/bin/env bash
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
unset DISPLAY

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
refuses 2 'a whole number from 1 to 100000' random "$puppet" --seed 1 --count 0 -o never
refuses 2 'a whole number' random "$puppet" --seed 1.5 -o never
refuses 2 '"three-quarter" or "face"' render "$puppet" --view top -o never
refuses 2 '--to or --measure' fit "$puppet"
test ! -e never
for command in edit inspect preset bake render random mix fit pack check conform import-makehuman; do
    "$likeness" "$command" --help | grep "^  likeness $command " >/dev/null
done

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

# Padded numbers are decimal, and the other spellings of a seed that were released still work.
"$likeness" random "$puppet" --seed 010 --count 09 --strength 01 -o padded
expect "a padded seed and count" "padded/random-10-00008.json" "$(printf '%s\n' padded/* | tail -n 1)"
"$likeness" random "$puppet" --seed 0x10 -o spelt
"$likeness" random "$puppet" --seed -1 -o spelt
expect "other seeds" "spelt/random-16-00000.json spelt/random-18446744073709551615-00000.json" "$(echo spelt/*)"
"$likeness" bake "$puppet" --animation wink --time 1 -o named.glb
"$likeness" bake "$puppet" --animation 00 --time 01 -o numbered.glb
cmp named.glb numbered.glb

# A share code in a file, as editors and shells save it.
code=$("$likeness" preset "$puppet" --preset a.json --code)
printf '%s' "$code" >bare
printf '\xEF\xBB\xBF\r\n %s\r\n%s\r\n' "${code:0:9}" "${code:9}" >notepad.txt
echo "$code" | iconv -t UTF-16 >powershell.json
for file in bare notepad.txt powershell.json; do
    expect "a code in $file" '[-0.5,0,"#102030","cone",2.5]' "$(inspect "$puppet" --preset "$file")"
done
expect "a code in a pipe" -0.25 "$("$likeness" mix "$puppet" --with <(echo "$code") | jq .parameters.eye)"
echo "${code:0:12}" >short.txt
refuses 1 'short.txt: share code: it is mistyped' preset "$puppet" --preset short.txt

mkdir -p mac/presets/__MACOSX
cp "$puppet" mac/
cp a.json powershell.json mac/presets/
printf '\0\5\26\7Mac OS X\377\376' | tee mac/presets/{._a.json,.DS_Store,__MACOSX/a.json} >/dev/null
expect "macOS side files" "$("$likeness" check "$puppet")" "$("$likeness" check mac/puppet.gltf)"

expect "a name that is gone" '["missing-name","tail_short"]' "$("$likeness" check "$puppet" --preset "$fixtures/version1/puppet.preset.json" --json |
    jq -c '.findings[] | select(.finding == "missing-name") | [.finding, .target]' || true)"
