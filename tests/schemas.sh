#!/usr/bin/env bash
# usage: schemas.sh BUILD_FOLDER
# The published JSON Schemas accept what Likeness writes and reads, and refuse what it does not.
# shellcheck source=support/testing.sh
source "$(dirname "$0")/support/testing.sh"

# verdict SCHEMA FILE
verdict() {
    /usr/bin/python3 -W ignore -m jsonschema -i "$2" "$root/docs/$1.schema.json" 2>/dev/null && echo valid || echo invalid
}

"$likeness" inspect --starter-controls >starter.json
for file in starter.json "$fixtures"/version*/*.controls.json; do
    expect "$file" valid "$(verdict controls "$file")"
done
for file in "$root"/presets/*.json "$fixtures/version1/puppet.preset.json"; do
    expect "$file" valid "$(verdict preset "$file")"
done
sed -n '/^{$/,/^}$/p' "$root/docs/rules.md" >rules.json
"$likeness" preset --rules rules.json >/dev/null 2>&1
expect "the manual's rules" valid "$(verdict rules rules.json)"
echo '{"parameters": [{"name": "a", "lable": "A"}]}' >wrong.json
expect "a misspelt key" "invalid invalid" "$(verdict controls wrong.json) $(verdict preset wrong.json)"
echo "The schemas hold."
