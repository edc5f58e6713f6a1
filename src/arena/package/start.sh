#!/bin/sh
# Runs one agent in the foreground, as the tournament manager asks: start HOST BASEDIR NUMBER [MODE]
# Number 1 is the goalie, 2 to 11 are the other players, and 12 is the coach.

host=$1
port=${LANNER_PORT:-6000}
case $#,$3 in
[34],1) role='player --goalie' ;;
[34],[2-9] | [34],1[01]) role=player ;;
[34],12) role=coach port=$((port + 2)) ;;
*) echo "usage: $0 HOST BASEDIR NUMBER [MODE], with a NUMBER from 1 to 12" >&2 && exit 2 ;;
esac
CDPATH='' cd -- "$2" || exit

# The team's options: see `./lanner-agent player --help`.
set -- @OPTIONS@

# By this mark, and by the folder that it runs in, `kill` finds the agent.
export LANNER_STARTED=yes
# shellcheck disable=SC2086 # The goalie's role is two words.
exec ./lanner-agent $role --host "$host" --port "$port" "$@"
