#!/usr/bin/env bash
# Sourced by the tests that work the creator's window.
# shellcheck source=../support/testing.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/testing.sh"
start_display
export LIKENESS_SCALE=1
cp "$puppet" puppet.gltf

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
