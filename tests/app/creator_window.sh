#!/usr/bin/env bash
# Uses the real window as a new user would, from first start to export, and then through a crash.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
start_display
export LIKENESS_SCALE=1
cp "$fixtures/puppet.gltf" puppet.gltf

titled() { xdotool search --name "^$1 - puppet.gltf - Likeness$"; }
saved() { jq -e "$1" look.json || { cat look.json && exit 1; }; }
press() { xdotool key --delay 150 "$@" sleep 0.5; }
click() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.4 mousedown 1 sleep 0.3 mouseup 1 sleep 0.4; }
drag() {
    xdotool mousemove --window "$window" "$1" "$2" sleep 0.4 mousedown 1 sleep 0.3 \
        mousemove --window "$window" $((($1 + $3) / 2)) $((($2 + $4) / 2)) sleep 0.3 \
        mousemove --window "$window" "$3" "$4" sleep 0.3 mouseup 1 sleep 0.3
}
name_file() { xdotool sleep 1 type --delay 40 "$1" && press Return; }
save() { eventually titled '\*look.json' && press ctrl+s && eventually titled look.json; }
open_creator() {
    "$likeness" edit puppet.gltf &
    creator=$!
    started+=("$creator")
    eventually titled Untitled
    window=$(titled Untitled)
    xdotool windowfocus "$window" sleep 1
}

echo "Drag the eye slider to its large end, and save."
open_creator
drag 1080 394 1275 394
eventually titled '\*Untitled'
press ctrl+s
name_file look.json
eventually titled look.json
saved '.parameters.eye == 1 and .parameters.tall == null'

echo "Drag the top of the figure upwards; one undo takes the whole drag back."
drag 440 110 440 50
save
saved '.parameters.tall > 0 and .parameters.eye == 1'
press ctrl+z
save
saved '.parameters.tall == null and .parameters.eye == 1'

echo "A letter that the font must add leaves the panel on the screen."
lit_in_panel() { (($(import -window "$window" -crop 380x300+895+30 -format %k info:) > 20)); }
press ctrl+shift+s
LC_ALL=C.UTF-8 xdotool sleep 1 type --delay 300 Ж && sleep 2
lit_in_panel
press Escape Escape

echo "A reload keeps the steps of undo."
drag 440 110 440 50
save
echo >>puppet.gltf
sleep 3
press ctrl+z
save
saved '.parameters.tall == null and .parameters.eye == 1'

echo "Export what the command line bakes from the same preset."
press ctrl+e
name_file hero.glb
eventually test -s hero.glb
"$likeness" bake puppet.gltf --preset look.json -o baked.glb
cmp hero.glb baked.glb

echo "Crash with an unsaved change, and get it back."
drag 1080 394 885 394
eventually grep -rq '"eye": -1' "$XDG_DATA_HOME/likeness/recovery"
kill -9 "$creator"
wait "$creator" || true
open_creator
click 445 428
eventually titled '\*Untitled'
press ctrl+s
name_file restored.json
eventually titled restored.json
jq -e '.parameters.eye == -1' restored.json
press ctrl+q
wait "$creator"
