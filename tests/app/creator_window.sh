#!/usr/bin/env bash
# Uses the real window as a new user would, from first start to export, and then through a crash.
# shellcheck source=creator.sh
source "$(dirname "$0")/creator.sh"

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
press Escape # The warning that the VRM loses its expressions.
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
