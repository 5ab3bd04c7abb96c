#!/usr/bin/env bash
# usage: symbols.sh LIBRARY OBJDUMP
# The shared library exports the names in symbols.txt and nothing else. A name is never taken out of that file.
set -euo pipefail
export LC_ALL=C
if [[ $1 == *.dll ]]; then
    exported=$("$2" -p "$1" | sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/^\t\[.*\] //p')
else
    exported=$("$2" -T "$1" | awk '/^[0-9a-f]+ / && !/\*UND\*/ && $2 != "l" { print $NF }')
fi
diff "$(dirname "$0")/symbols.txt" <(sort <<<"$exported")
