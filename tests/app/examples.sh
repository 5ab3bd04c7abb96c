#!/usr/bin/env bash
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
expect "the small example" "head 0 0.5, lashes 0.5" "$("$build/bin/likeness_own_meshes")"

# The game opens the panel, has its Randomise button pressed, and keeps the look in its save file.
start_display
printf '4\n{"name": "Hero"}' >save.txt
"$build/bin/likeness_game" "$fixtures/puppet.gltf" save.txt &
game=$!
started+=("$game")
eventually xdotool search --name "Example game"
window=$(xdotool search --name "Example game")
sleep 2
xdotool windowfocus "$window" key F1 sleep 1 mousemove --window "$window" 130 67 sleep 1 mousedown 1 sleep 0.5 mouseup 1 sleep 1 key Escape
wait "$game"
expect "the game's own data" 5 "$(head -n 1 save.txt)"
expect "the saved look" "Hero true" "$(tail -n +2 save.txt | jq -r '"\(.name) \(.parameters | has("eye"))"')"
