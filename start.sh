#!/usr/bin/env bash
# `lanner team`, on the small binary, which is built first if need be. --help lists the options.
# LANNER may name another binary to run.
set -euo pipefail

if [[ -z ${LANNER:-} ]]; then
    project=$(dirname "$(readlink -f "$0")")
    # Cargo names the binary, wherever its configuration puts it.
    LANNER=$(cargo build --release --bin lanner-agent --manifest-path "$project/Cargo.toml" \
        --message-format json-render-diagnostics | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')
fi
exec "$LANNER" team "$@"
