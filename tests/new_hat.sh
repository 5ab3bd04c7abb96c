#!/usr/bin/env bash
# usage: new_hat.sh BUILD_FOLDER
# Runs the steps of docs/new-hat.md as they are written, in Blender.
# shellcheck source=support/testing.sh
source "$(dirname "$0")/support/testing.sh"

# block LANGUAGE NUMBER
block() { awk -v fence='```' -v language="$1" -v wanted="$2" '$0 == fence { on = 0 } on; $0 == fence language { on = ++n == wanted }' "$root/docs/new-hat.md"; }
type_in() { block sh "$1" | PATH=$build/bin:$PATH bash -e; }

type_in 1
{ echo 'import numpy; numpy.bool = bool' && block python 1; } >hat.py
PATH=/usr/bin:$PATH blender --background --factory-startup --python-exit-code 1 --python hat.py >blender.log
expect "the check" "No findings." "$(type_in 2)"
block json 1 >hat.controls.json
type_in 3

# The script puts the crown at 1.86 m, which is above every hairstyle.
# An add-on counts in the height only once it is baked in.
height() {
    "$likeness" bake --add top_hat.likeness "$@" -o worn.glb >&2
    "$likeness" inspect worn.glb --json | jq '.measurements.height * 100 | round'
}
expect "the height in the hat" 186 "$(height --part hat=top_hat)"
expect "the hat follows the head" 1 "$(($(height --part hat=top_hat --set height=1) > 190))"
echo "The hat fits."
