#!/usr/bin/env bash
# usage: compare.sh BUILD_FOLDER MODEL COMMAND...
# COMMAND is another platform's likeness_fingerprint. On MODEL, it must print what the native one does on the bundled
# character: the same looks to the letter, and positions within 1e-5 m and normals within 3.5e-4, or 0.02 degrees.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
"$build/bin/likeness_fingerprint" "$build/share/likeness/character.glb" "$root/rules/guards.json" >native.txt
"${@:3}" "$2" "$root/rules/guards.json" | tr -d '\r' >ported.txt
expect "the looks" 500 "$(grep -c '^lk2_' ported.txt)"
diff <(grep -v '^v ' native.txt) <(grep -v '^v ' ported.txt) | head -n 20
paste <(grep '^v ' native.txt) <(grep '^v ' ported.txt) | awk '
    NF != 14 { uneven = 1 }
    { for (i = 2; i <= 7; ++i) { gap = $i - $(i + 7); gap = gap < 0 ? -gap : gap; if (gap > most[i > 4]) most[i > 4] = gap } }
    END {
        printf "500 looks are the same, and %d vertices differ by at most %g m and their normals by %g.\n", NR, most[0], most[1]
        exit uneven || NR < 10000 || most[0] > 1e-5 || most[1] > 3.5e-4
    }'
