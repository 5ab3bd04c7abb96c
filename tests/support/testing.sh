#!/usr/bin/env bash
# Sourced by the shell tests, whose first argument is the build folder. It moves into a scratch folder.
# shellcheck disable=SC2034  # The scripts use these.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "$1" && pwd)
fixtures=$root/tests/fixtures
likeness=$build/bin/likeness
scratch=$(mktemp -d)
started=()
trap 'kill -9 "${started[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"
export XDG_DATA_HOME=$scratch/data

# expect WHAT EXPECTED ACTUAL
expect() {
    [[ $3 == "$2" ]] || { echo "$1: expected \"$2\", but got \"$3\"" >&2 && exit 1; }
}

# eventually COMMAND...: waits up to a minute for it to succeed.
eventually() {
    local try
    for ((try = 0; try < 600; try++)); do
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
