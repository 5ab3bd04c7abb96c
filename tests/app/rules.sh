#!/usr/bin/env bash
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
printf '{"parameters": {"height": [0.4, 1]},\n "parts": {"outfit": ["jumper", "tee"]}}' >guards.json
printf '{"parameters": {\n"hieght": [0.4, 1]}}' >slip.json

echo "A faction."
"$likeness" random --rules guards.json --seed 1 --count 20 -o guards
jq -se 'length == 20 and all(.parameters.height >= 0.4 and .parts.outfit != "dress")' guards/*
refuses 1 'slip.json: line 2: no slider named "hieght"' random --rules slip.json --seed 1 -o none
test ! -e none
refuses 1 "a rules file" preset --rules guards.json -o guards.json

echo "A giant from a stranger, and an honest look."
"$likeness" preset --preset lk1_-PcBALMdHS4AAHpEAAAAAAAAESftKw --sanitize 2>changes | jq -e '.parameters.height == 1'
grep 'slider "height" was 1000' changes
"$likeness" preset --preset "$root/presets/mara.json" --sanitize 2>changes >sanitized.json
expect "an honest look" "$("$likeness" preset --preset "$root/presets/mara.json")" "$(cat sanitized.json changes)"

echo "The factions and the gallery that are shipped suit the character."
for faction in "$root"/rules/*.json; do
    "$likeness" random --rules "$faction" --seed 1 -o factions
done
shown=()
for look in "$root"/presets/*.json; do shown+=(--preset "$look"); done
expect "the gallery's warnings" "" "$("$likeness" preset "${shown[@]}" 2>&1 >/dev/null)"

warns '"hoodie" cannot be worn with "scarf"' preset --part top=hoodie --part neckwear=scarf -o scarf.json

echo "A family."
refuses 2 "twice" inherit --parent "$root/presets/mara.json" --seed 1 -o family
"$likeness" inherit --parent "$root/presets/mara.json" --parent "$root/presets/kofi.json" --seed 1 --count 12 -o family
expect "the children's eyes" "$(jq -r .colors.eyes "$root"/presets/{mara,kofi}.json | sort -u)" "$(jq -r .colors.eyes family/* | sort -u)"

echo "A short code fits a chat message, and opens as the same person."
for look in guards/*0.json; do
    code=$("$likeness" preset --preset "$look" --short-code)
    ((${#code} < 250))
    "$likeness" preset --preset "$code" | jq -e --slurpfile was "$look" '$was[0] as $was | .parameters as $now
        | .colors == $was.colors and .parts == $was.parts
        and all($was.parameters | to_entries[]; (.value - ($now[.key] // 0) | fabs) < 0.0051)'
done
