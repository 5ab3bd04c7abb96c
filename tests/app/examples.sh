#!/usr/bin/env bash
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
expect "the small example" "head 0 0.5, lashes 0.5" "$("$build/bin/likeness_own_meshes")"

colours_in() { import -window "$window" -crop "$1" -format %k info:; }
undo_button() { import -window "$window" -crop 22x22+30+56 -format %# info:; }
is_drawn() { (($(colours_in 960x540+0+0) > 100)); }
panel_is_open() { (($(colours_in 360x150+30+340) == 1)); }
can_undo() { [[ $(undo_button) != "$nothing_to_undo" ]]; }

# The game opens the panel, has its Randomise button pressed, and keeps the look in its save file.
start_display
printf '4\n{"name": "Hero"}' >save.txt
"$build/bin/likeness_game" "$fixtures/puppet.gltf" save.txt &
game=$!
started+=("$game")
eventually xdotool search --name "Example game"
window=$(xdotool search --name "Example game")
eventually is_drawn
xdotool windowfocus "$window" key F1
eventually panel_is_open
nothing_to_undo=$(undo_button)
xdotool mousemove --window "$window" 130 67 sleep 1 mousedown 1 sleep 0.5 mouseup 1
eventually can_undo
xdotool key Escape
wait "$game"
expect "the game's own data" 5 "$(head -n 1 save.txt)"
expect "the saved look" "Hero true" "$(tail -n +2 save.txt | jq -r '"\(.name) \(.parameters | has("eye"))"')"
