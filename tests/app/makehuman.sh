#!/usr/bin/env bash
# Imports the miniature with all its items, from the command line and from the creator's menu.
# shellcheck source=creator.sh
source "$(dirname "$0")/creator.sh"
mkdir -p "my downloads/hair"
cp -r "$fixtures/makehuman/hair/cap" "my downloads/hair/mop"
sed -i '/^name /d; /^uuid /d; $a name Mop' "my downloads/hair/mop/cap.mhclo"
styles() { "$likeness" inspect "$1" --json | jq -c '.parts[] | select(.name == "hair").choices | sort'; }

echo "The add-ons of every folder load with the body."
warns "2 add-ons" import-makehuman "$fixtures/makehuman" "my downloads" --all -o human.glb
expect "the hair styles" '["cap","mop","none"]' "$(styles human.glb)"

echo "A second import leaves other files, and says so."
warns "not from this import, such as mop.glb" import-makehuman "$fixtures/makehuman" --all -o human.glb
test -s human.add-ons/hair/mop.glb
refuses 2 "needs a file's name" import-makehuman "$fixtures/makehuman" --all -o -
refuses 1 "gone: there is no such folder" import-makehuman "$fixtures/makehuman" gone -o human.glb

echo "The creator does the same, and opens the result."
open_creator
press ctrl+shift+i
name_file "$fixtures/makehuman"
press Return
name_file "$PWD/made.glb"
eventually xdotool search --name '^Untitled - made.glb - Likeness$'
expect "the hair styles" '["cap","none"]' "$(styles made.glb)"
