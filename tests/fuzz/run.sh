#!/usr/bin/env bash
# usage: run.sh BUILD_FOLDER SECONDS [READER]...
# Fuzzes each reader for that long, starting from the fixtures. What it learns stays in the build folder.
set -euo pipefail
fixtures=$(cd "$(dirname "$0")/../fixtures" && pwd)
cd "$1"
seconds=$2
shift 2
(($# > 0)) || set -- gltf packed text makehuman
for reader in "$@"; do
    mkdir -p "corpus/$reader"
    if ! "bin/${reader}_fuzz" "corpus/$reader" "$fixtures" -max_total_time="$seconds" -max_len=16384 -timeout=30 \
        -rss_limit_mb=6000 -artifact_prefix="$reader-" >"$reader.log" 2>&1; then
        tail -n 60 "$reader.log"
        exit 1
    fi
    echo "$reader: $(tail -n 1 "$reader.log")"
done
