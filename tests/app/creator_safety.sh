#!/usr/bin/env bash
# What must not crash the creator, quit it, or lose a saved person.
# shellcheck source=creator.sh
source "$(dirname "$0")/creator.sh"

open_creator
drag 1080 394 1275 394
press ctrl+s
name_file look.json
eventually titled look.json
first_person=$(<look.json)

echo "Escape, just as the pointer slides from File to Edit."
click 24 15
xdotool mousemove --window "$window" 64 15 sleep 0 key Escape sleep 1
click 600 15
kill -0 "$creator"

# is_someone_else: Save would ask for a name, and undo brings back the first person with their file.
is_someone_else() {
    eventually titled '\*Untitled'
    press ctrl+z
    eventually titled look.json
}
echo "Reset all, Randomise and a pasted code each make someone else."
click 1205 55
is_someone_else
click 1020 55
is_someone_else
press ctrl+shift+z ctrl+c ctrl+z
eventually titled look.json
press ctrl+v
is_someone_else

echo "So does File > New, and Save will take neither the model nor a picture's name."
press ctrl+n
eventually titled Untitled
drag 1080 394 885 394
press ctrl+s
name_file puppet.gltf
press ctrl+a
name_file second.png
press ctrl+a
name_file second
eventually titled second.json
expect "the files" "look.json second.json" "$(echo look* second*)"
expect "the first person" "$first_person" "$(<look.json)"
cmp puppet.gltf "$puppet"

echo "A share code in a file opens as a preset does."
"$likeness" preset puppet.gltf --set tall=1 --code >code.txt
press ctrl+l
name_file code.txt
eventually titled Untitled
press ctrl+s
name_file tall
eventually titled tall.json
jq -e '.parameters.tall == 1' tall.json

# undoes_with LAYOUT KEYCODE: Ctrl and the key in that place undo, and with Shift they redo.
undoes_with() {
    setxkbmap "$1"
    press "ctrl+$2"
    eventually titled '\*second.json'
    press "ctrl+shift+$2"
    eventually titled tall.json
}
echo "Shortcuts go by the letters on the keys. On a US keyboard, 24 is Q, 25 W, 29 Y, 52 Z and 61 the slash."
undoes_with fr 25
press ctrl+24
undoes_with de 29
undoes_with 'us(dvorak)' 61
press ctrl+24
undoes_with ru 52
setxkbmap fr
press ctrl+38
wait "$creator"
