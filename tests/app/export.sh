#!/usr/bin/env bash
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
count_triangles() { json_of "$1" | jq '. as $file | [.meshes[].primitives[] | $file.accessors[.indices].count / 3] | add'; }

echo "Refuse what cannot be done, and write nothing."
refuses 2 "desktop" export --profile console -o out.glb
refuses 2 "arkit, visemes, blinks and none" export --face all -o out.glb
refuses 2 "--clip requires --motion" export --clip walk -o out.glb
refuses 2 "need a file" export --json -o -
refuses 1 "triangles: the least is" export --triangles 10 -o out.glb
refuses 1 "LOD" export --profile crowd --lods 8 -o out.glb
refuses 1 "no humanoid skeleton" export "$puppet" -o out.vrm
expect "what refusals leave" "err out" "$(echo *)"

echo "The counts are the file's, and each level has at most half of the last."
"$likeness" export --profile mobile --lods 2 --motion builtin --clip walk --json -o 'a b.glb' >counts.json
expect "the counts" "$(count_triangles 'a b.glb') $(stat -c %s 'a b.glb') 1" "$(jq -r '"\(.triangles) \(.bytes) \(.draws)"' counts.json)"
expect "the last level" "a b.lod2.glb $(count_triangles 'a b.lod2.glb')" "$(jq -r '.lods[1] | "\(.file) \(.triangles)"' counts.json)"
jq -e '.triangles <= 7500 and .lods[0].triangles <= .triangles / 2 and .lods[1].triangles <= .lods[0].triangles / 2 and .lods[1].triangles > 1700' counts.json
json_of 'a b.glb' | jq -e '(.meshes[0].extras.targetNames | length) == 17 and any(.animations[]; .name == "walk")'

echo "A VRM takes its meta from the command."
"$likeness" export --face blinks --meta 'name=Zoë' --meta 'otherLicenseUrl=https://example.com/?a=b' -o OUT.VRM
expect "the meta" "Zoë https://example.com/?a=b" "$(json_of OUT.VRM | jq -r '.extensions.VRMC_vrm.meta | "\(.name) \(.otherLicenseUrl)"')"
expect "the live targets" "eyeBlinkLeft eyeBlinkRight" "$(json_of OUT.VRM | jq -r '.meshes[0].extras.targetNames | join(" ")')"
