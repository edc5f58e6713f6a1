#!/usr/bin/env bash
# A team that misbehaves on cue: fake-team.sh PORT NAME fair|absent|short|crash|stall
# Like helios-base's script, it returns at once and leaves its players running.
port=$1 name=$2 cue=$3
count=11
case $cue in
absent) echo "no such library" >&2 && exit 1 ;;
short) count=10 ;;
esac
for ((started = 0; started < count; started++)); do
    "$LANNER" player --host 127.0.0.1 --port "$port" --teamname "$name" --budget fast &
done
victim=$!
log=$(dirname "$(readlink /proc/$$/fd/1)")/match.rcl
(
    until grep -q '^20,0' "$log"; do sleep 0.05; done
    case $cue in
    crash) kill -KILL "$victim" ;;
    stall) kill -STOP "$victim" ;;
    esac
    # It never ends by itself.
    exec sleep 3600
) &
