#!/usr/bin/env bash
# Works the gallery's menu, both sheets of nine looks, and the file dialog's buttons, in the real window.
# shellcheck source=creator.sh
source "$(dirname "$0")/creator.sh"

looks=$XDG_DATA_HOME/likeness/presets
mkdir -p "$looks" home
echo '{"name": "Ada", "parameters": {"eye": 1}}' >"$looks/Ada.json"
echo '{"name": "Zoe", "parameters": {"eye": 0.8}}' >"$looks/Zoe.json"
# from_first_menu Y: picks the item at that height in the first look's menu.
from_first_menu() { click 996 339 && click 1040 $((339 + $1)) && sleep 1; }

HOME=$PWD/home open_creator
click 1127 88

echo "Duplicate a look, and rename it: not to a name that is taken, but to a new one."
from_first_menu 77
eventually test -s "$looks/Ada copy.json"
from_first_menu 102
name_file Zoe
name_file Abe
eventually test -s "$looks/Abe.json"
expect "the renamed look" "Abe 1" "$(jq -r '"\(.name) \(.parameters.eye)"' "$looks/Abe.json")"
expect "the look whose name was taken" 0.8 "$(jq .parameters.eye "$looks/Zoe.json")"

echo "Deleting asks first."
from_first_menu 127
press Escape
test -s "$looks/Abe.json"
from_first_menu 127
press Return
eventually test ! -e "$looks/Abe.json"
expect "the files that are left" 2 "$(find "$looks" -type f | wc -l)"

echo "Pick a variation; undo takes it back."
from_first_menu 20
sleep 2
click 540 420
eventually titled '\*Untitled'
press ctrl+z
eventually titled Untitled

echo "Make a child of the two, and save it in a new folder at home."
from_first_menu 45
sleep 2
click 540 420
eventually titled '\*Untitled'
press ctrl+s
click 403 210
click 483 210
name_file family
eventually test -d home/family
name_file child.json
eventually titled child.json
jq -e '.parameters.eye > 0.4' home/family/child.json
press ctrl+q
wait "$creator"
