#!/usr/bin/env bash
# Runs Lanner's eleven players and its coach against a server, and ends them when it is stopped.
set -euo pipefail

usage() {
    cat <<'END'
Usage: start.sh [OPTION]...

  -h, --host HOST        the server (localhost)
  -p, --port PORT        its port for players (6000)
  -P, --coach-port PORT  its port for coaches (the players' port + 2)
  -t, --teamname NAME    the team's name (Lanner)
  -n, --number NUMBER    how many players, goalie included (11)
  -C, --without-coach    leave the coach out
  -f, --formation DIR    a folder of formations
      --record DIR       save each agent's input and commands, for `lanner replay`
      --help             show this

Other options go to every agent: see `lanner player --help`.
LANNER may name the binary to run; otherwise it is built with cargo.
END
}

fail() {
    echo "start.sh: $1" >&2
    exit 2
}

# Fails unless the value of option $1, which is $2, is a whole number from 1 to $3.
require_number() {
    if ! [[ $2 =~ ^[1-9][0-9]{0,4}$ ]] || (($2 > $3)); then
        fail "$1 takes a number from 1 to $3, not '$2'"
    fi
}

host=localhost port=6000 coach_port='' team=Lanner number=11 with_coach=true
passed_on=()
while (($#)); do
    case $1 in
    --help) usage && exit ;;
    -C | --without-coach) with_coach=false ;;
    --host=* | --port=* | --coach-port=* | --teamname=* | --number=*)
        set -- "${1%%=*}" "${1#*=}" "${@:2}"
        continue
        ;;
    -[hpPtnf] | --host | --port | --coach-port | --teamname | --number | --formation)
        (($# > 1)) || fail "$1 needs a value"
        case $1 in
        -h | --host) host=$2 ;;
        -p | --port) require_number "$1" "$2" 65535 && port=$2 ;;
        -P | --coach-port) require_number "$1" "$2" 65535 && coach_port=$2 ;;
        -t | --teamname) team=$2 ;;
        -n | --number) require_number "$1" "$2" 11 && number=$2 ;;
        -f | --formation) passed_on+=("--formation=$2") ;;
        esac
        shift
        ;;
    *) passed_on+=("$1") ;;
    esac
    shift
done
passed_on+=("--host=$host" "--teamname=$team")

if [[ -z ${LANNER:-} ]]; then
    project=$(dirname "$(readlink -f "$0")")
    # Cargo names the binary, wherever its configuration puts it.
    LANNER=$(cargo build --release --bin lanner-agent --manifest-path "$project/Cargo.toml" \
        --message-format json-render-diagnostics | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')
fi

pipes=$(mktemp -d)
agents=()
stop_agents() {
    # Only jobs that still run: the id of one that has ended may be another process's by now.
    for running in $(jobs -pr); do
        kill "$running" 2>/dev/null || true
    done
    wait
    rm -rf "$pipes"
}
trap stop_agents EXIT
trap 'exit 0' INT TERM HUP

# Starts an agent and waits for the line that it prints on joining. Shirts go by order of arrival.
join() {
    local pipe=$pipes/${#agents[@]} line
    mkfifo "$pipe"
    "$LANNER" "$@" "${passed_on[@]}" >"$pipe" &
    agents+=($!)
    read -r line <"$pipe" || exit 1
    echo "$line"
}

join player --port "$port" --goalie
for ((shirt = 2; shirt <= number; shirt++)); do
    join player --port "$port"
done
if $with_coach; then
    join coach --port "${coach_port:-$((port + 2))}"
fi
rm -r "$pipes"

# The others play on if one fails.
status=0
for agent in "${agents[@]}"; do
    wait "$agent" || status=1
done
((status == 0))
