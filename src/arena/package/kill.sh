#!/bin/sh
# Ends the agents that this folder's `start` began on this machine, and no other process.
# shellcheck disable=SC3013 # Every sh on Linux has -ef.

folder=$(dirname -- "$(readlink -f -- "$0")")

# Sends this signal to each of them. Fails if there is none.
signal() {
    status=1
    for process in /proc/[0-9]*; do
        [ "$process/cwd" -ef "$folder" ] || continue
        if tr '\0' '\n' <"$process/environ" | grep -qx LANNER_STARTED=yes; then
            kill "-$1" "${process#/proc/}" && status=0
        fi
    done 2>/dev/null
    return "$status"
}

signal TERM || exit 0
for _ in 1 2 3 4 5 6 7 8 9 10; do
    sleep 0.2
    signal 0 || exit 0
done
signal KILL
exit 0
