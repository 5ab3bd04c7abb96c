#!/usr/bin/env bash
# The example game's player wears only what they own, and can buy more.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
start_display

click() { xdotool mousemove --window "$window" "$1" "$2" sleep 1 mousedown 1 sleep 1 mouseup 1 sleep 1; }
is_drawn() { (($(import -window "$window" -format %k info:) > 100)); }

printf '0\n{"parameters": {"height": 9}, "parts": {"outfit": "dress"}}' >save.txt
"$build/bin/likeness_game" "$build/share/likeness/character.glb" save.txt &
game=$!
started+=("$game")
eventually xdotool search --name "Example game"
window=$(xdotool search --name "Example game")
eventually is_drawn
xdotool windowfocus "$window" key F1 sleep 3
click 88 360  # The ponytail.
click 150 287 # Buy and wear.
xdotool key Escape
wait "$game"
expect "what was bought" "1 hair/ponytail" "$(head -n 1 save.txt)"
expect "the saved look" "ponytail jumper 0.6" \
    "$(tail -n +2 save.txt | jq -r '"\(.parts.hair) \(.parts.outfit // "jumper") \(.parameters.height)"')"
