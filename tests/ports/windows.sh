#!/usr/bin/env bash
# usage: windows.sh WINDOWS_BUILD_FOLDER [--zip-only], with WINEPREFIX set
# Under Wine: the unit tests, and then the program from its zip, unpacked under a name that no code page can spell.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export LC_ALL=C.UTF-8
start_display
wineserver --kill || true
wineserver --persistent
trap 'wineserver --kill || true; kill "${started[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
wineboot --init >/dev/null 2>&1
[[ ${2:-} == --zip-only ]] || ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error

cpack --config "$build/CPackConfig.cmake" -B "$PWD" >/dev/null
unzip -q likeness-*.zip -d unpacked
mv unpacked/likeness-* "Zoë 雪"
program="$PWD/Zoë 雪/bin/likeness.exe"
test -s "Zoë 雪/share/doc/likeness/licenses/draco.txt"
# The tests of the native program then run on this one.
mkdir -p proxy/bin
ln -s "$PWD/Zoë 雪/share" proxy/share
printf '#!/usr/bin/env bash\nDISPLAY=%q exec wine %q "$@"\n' "$DISPLAY" "$program" >proxy/bin/likeness
chmod +x proxy/bin/likeness
likeness=$PWD/proxy/bin/likeness
for script in model_commands add_ons render layers motion export rules; do
    echo "$script"
    "$root/tests/app/$script.sh" proxy >log 2>&1 || { cat log && exit 1; }
done

echo "Names in any script, globs that are not expanded, and devices."
mkdir Ж
cp "$puppet" Ж/人形.gltf
touch blinker
"$likeness" preset 'Ж\人形.gltf' --set eye=0.5 -o 'Ж\顔.json'
expect "a preset" 0.5 "$(jq .parameters.eye Ж/顔.json)"
"$likeness" preset Ж/人形.gltf --preset Ж/顔.json --set tall=1 -o Ж/顔.json
expect "the files after a save over one" "Ж/人形.gltf Ж/顔.json" "$(find Ж -type f | sort | xargs)"
expect "the carriage returns" 0 "$("$likeness" preset Ж/人形.gltf | tr -cd '\r' | wc -c)"
refuses 1 '無.glb: cannot read it' inspect 無.glb
"$likeness" bake Ж/人形.gltf --keep 'blink*' -o Ж/baked.glb 2>/dev/null
json_of Ж/baked.glb | jq -e '.meshes[0].extras.targetNames | index("blink")' >/dev/null
refuses 1 'BAKED.GLB' export Ж/baked.glb -o 'ж\BAKED.GLB'
"$likeness" preset Ж/人形.gltf -o NUL
expect "the files after a save to NUL" "" "$(find . -maxdepth 1 \( -iname nul -o -name '.likeness-*' \))"

echo "A MakeHuman folder."
human=$fixtures/makehuman
if [[ -n ${LIKENESS_TEST_DATA:-} ]]; then
    human=Ж/makehuman
    mkdir "$human"
    tar -xf "$LIKENESS_TEST_DATA/makehuman/data.tar.xz" -C "$human"
fi
"$likeness" import-makehuman "$human" --all -o Ж/人.glb 2>/dev/null
"$likeness" inspect Ж/人.glb --json | jq -e '.parameters | length > 0' >/dev/null

echo "The creator keeps the user's files in AppData, and recovers from a crash."
unset XDG_DATA_HOME
own_files=$WINEPREFIX/drive_c/users/$(id -un)/AppData/Roaming/likeness
rm -rf "$own_files"
titled() { xdotool search --onlyvisible --name "^$1$"; }
open_creator() {
    LIKENESS_SCALE=1 "$likeness" &
    creator=$!
    started+=("$creator")
    eventually titled 'Untitled - Likeness'
    xdotool windowfocus "$(titled 'Untitled - Likeness')" sleep 2
}
open_creator
xdotool mousemove 1010 75 sleep 0.5 mousedown 1 sleep 0.5 mouseup 1
eventually titled '\*Untitled - Likeness'
eventually grep -rq parameters "$own_files/recovery"
sleep 5
import -window root "$build/creator.png"
(($(identify -format %k "$build/creator.png") > 5000))
kill -9 "$creator"
wait "$creator" 2>/dev/null || true
open_creator
xdotool key Return
eventually titled '\*Untitled - Likeness'
xdotool key --delay 200 ctrl+s sleep 2 type --delay 100 saved
import -window root "$build/browser.png"
xdotool key Return
eventually titled 'saved.json - Likeness'
jq -e '.parameters | length > 20' saved.json >/dev/null
xdotool key --delay 200 ctrl+q
wait "$creator"
grep -q saved.json "$own_files/recent.txt"
echo "Windows works. The creator's picture is in $build/creator.png"
