#!/usr/bin/env bash
# Sourced by the shell tests, whose first argument is the build folder. It moves into a scratch folder.
# shellcheck disable=SC2034  # The scripts use these.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "$1" && pwd)
fixtures=$root/tests/fixtures
puppet=$fixtures/puppet.gltf
likeness=$build/bin/likeness
scratch=$(mktemp -d)
started=()
trap 'kill -9 "${started[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"
export XDG_DATA_HOME=$scratch/user
# A sanitizer's report must not pass for a refusal, which also exits 1.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

# expect WHAT EXPECTED ACTUAL
expect() {
    [[ $3 == "$2" ]] || { echo "$1: expected \"$2\", but got \"$3\"" >&2 && exit 1; }
}

# refuses STATUS MESSAGE ARGUMENT...
refuses() {
    local status=0
    "$likeness" "${@:3}" >out 2>err || status=$?
    expect "the status of ${*:3}" "$1" "$status"
    expect "the output of ${*:3}" "" "$(<out)"
    grep -qF -- "$2" err || expect "the message of ${*:3}" "$2" "$(<err)"
}

# warns MESSAGE ARGUMENT...: it succeeds, and says that. With no MESSAGE it says nothing.
warns() {
    "$likeness" "${@:2}" 2>err || expect "the outcome of ${*:2}" success "$(<err)"
    [[ -n $1 && $(<err) == *"$1"* ]] || expect "the warning of ${*:2}" "$1" "$(<err)"
}

# unpack_puppet NAME [JQ FILTER]: writes NAME.gltf, with its data in NAME.bin.
unpack_puppet() {
    jq -r '.buffers[0].uri | split(",")[1]' "$puppet" | base64 -d >"$1.bin"
    jq --arg bin "${1##*/}.bin" ".buffers[0].uri = (\$bin | @uri) | ${2:-.}" "$puppet" >"$1.gltf"
}

floats() { perl -e 'print pack "f<*", @ARGV' -- "$@"; }
json_size() { od -An -tu4 -j12 -N4 "$1" | xargs; }
json_of() { dd if="$1" iflag=skip_bytes,count_bytes skip=20 count="$(json_size "$1")" status=none; }

# positions GLB NODE: to the millimetre, read without Likeness.
positions() {
    local offset bytes
    read -r offset bytes < <(json_of "$1" | jq -r --arg name "$2" '
        .accessors[.meshes[.nodes[] | select(.name == $name).mesh].primitives[0].attributes.POSITION] as $data |
        "\((.bufferViews[$data.bufferView].byteOffset // 0) + ($data.byteOffset // 0)) \($data.count * 12)"')
    od -An -v -tf4 -j$((28 + $(json_size "$1") + offset)) -N"$bytes" "$1" | jq -sr 'map((. * 1000 | round) / 1000 + 0) | join(" ")'
}

# eventually COMMAND...: waits up to a minute for it to succeed.
eventually() {
    local deadline=$((SECONDS + 60))
    while ((SECONDS < deadline)); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.1
    done
    echo "it never came true: $*" >&2
    exit 1
}

start_display() {
    Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset 3>display 2>/dev/null &
    started+=($!)
    disown
    eventually test -s display
    DISPLAY=:$(<display)
    export DISPLAY
}
