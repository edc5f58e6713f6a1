#!/usr/bin/env bash
# Runs a command beside a one-node Slurm of its own, and ends the cluster afterwards:
#
#     scripts/one-node-slurm.sh lanner match --games 8 --slurm 4
#
# It needs Debian's slurmctld, slurmd, slurm-client, munge and iproute2, and root. Slurm's daemons
# listen on every interface, so all runs in a network namespace that has only loopback, and in a
# process namespace that takes every process with it. The machine's own Slurm is not touched.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

fail() {
    echo "one-node-slurm.sh: $1" >&2
    exit 2
}

(($#)) || fail "name a command to run"
((EUID == 0)) || fail "slurmd needs root"
for program in slurmctld slurmd sbatch munged mungekey ip; do
    command -v "$program" >/dev/null || fail "$program is not installed"
done

if [[ ${1-} != --inside ]]; then
    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    unshare --net --pid --fork --kill-child --mount-proc "$0" --inside "$state" "$@"
    exit
fi
state=$2
shift 2

ip link set lo up
# With 127.0.0.1 alone, the resolver tells Slurm that there is no IPv4.
ip address add 127.0.0.2/8 dev lo
# munged insists that everyone can reach its socket.
chmod 755 "$state"
mkdir "$state/controller" "$state/node"
export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=lanner
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=node NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=main Nodes=node Default=YES
END

mungekey --keyfile "$state/munge.key"
munged --key-file "$state/munge.key" --socket "$state/munge.socket" --seed-file "$state/munge.seed" \
    --pid-file "$state/munged.pid" --log-file "$state/munged.log"
slurmctld -L "$state/slurmctld.log"
slurmd -N node -L "$state/slurmd.log"

until [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; do
    if ((SECONDS > 60)); then
        tail "$state"/*.log >&2
        fail "the node did not come up"
    fi
    sleep 0.5
done
# Not exec: the first process of a namespace must stay, to reap the daemons' children.
"$@" && exit
