#!/usr/bin/env bash
# The creator with a humanoid: it moves, stops, takes a motion file, and saves a picture.
# shellcheck source=creator.sh
source "$(dirname "$0")/creator.sh"

titled() { xdotool search --name "^$1 - Likeness$"; }
view() { import -window "$window" -crop 440x700+220+40 -format '%#' info:; }
changes() { [[ $(view) != "$(sleep 0.6 && view)" ]]; }
is_steady() { ! changes; }
shows() { [[ $(view) == "$1" ]]; }
# take NAME: with the dialog of Save picture open.
take() { press Return && name_file "$1" && eventually test -s "$1.png"; }
differences() { compare -metric AE -fuzz 2% "$1" "$2" null: 2>&1 || true; }

"$likeness" export --face none --motion builtin --clip cheer -o moves.glb
"$likeness" edit &
creator=$!
started+=("$creator")
eventually titled Untitled
window=$(titled Untitled)
xdotool windowfocus "$window" mousemove --window "$window" 600 15 sleep 1

echo "It opens moving, and Pause stops it."
eventually changes
click 716 101
eventually is_steady

echo "An emotion comes and goes, and is no change to the look."
paused=$(view)
click 730 170
eventually is_steady
if shows "$paused"; then exit 1; fi
titled Untitled >/dev/null
click 730 170
eventually shows "$paused"

echo "A square, transparent picture; then one of the rest pose."
press ctrl+p
click 865 385
click 843 445
take idle
expect "the picture" "1024x1024 0 1" "$(convert idle.png -format '%wx%h %[fx:p{0,0}.a] %[fx:p{512,400}.a]' info:)"
press r
eventually is_steady
press ctrl+p
take rest
"$likeness" render --background none --size 1024x1024 -o rendered.png
expect "the rest pose against the command line's" 0 "$(differences rest.png rendered.png)"
(($(differences idle.png rendered.png) > 1000))

echo "A motion file is played on the open character."
press ctrl+m
name_file moves.glb
eventually is_steady
press ctrl+p
take cheer
"$likeness" render --motion builtin --animation cheer --background none --size 1024x1024 -o cheering.png
((4 * $(differences cheer.png cheering.png) < $(differences cheer.png rest.png)))
titled Untitled >/dev/null

echo "Dragging on the walking body shapes it."
click 770 66
click 770 148
eventually changes
drag 442 330 480 330
eventually titled '\*Untitled'
press ctrl+z
eventually titled Untitled

echo "Export for a game writes the profile that was chosen, with the library's clips."
press ctrl+g
click 869 198
eventually is_steady
sleep 3
press Return
name_file light
eventually test -s light.glb
json_of light.glb | jq -e '. as $file | ([.meshes[].primitives[] | $file.accessors[.indices].count / 3] | add <= 7500)
    and any(.animations[]; .name == "walk")'
press ctrl+q
wait "$creator"
