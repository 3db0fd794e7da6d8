#!/usr/bin/env bash
# Tests submit.sh on a real one-node Slurm, started on loopback in a temporary
# folder and stopped again. Needs Debian's slurmctld, slurmd, slurm-client and munge.
set -euo pipefail
cd "$(dirname "$0")/../.."
PATH=$PATH:/usr/sbin

work=$(mktemp -d)
chmod 755 "$work" # munged wants its socket's path open to all
export SLURM_CONF=$work/slurm.conf NQUEENS=$work/nqueens
daemons=()

finish() {
	local status=$?
	if [[ $status -ne 0 ]]; then tail -n 20 "$work"/*.log "$work"/run*/*.log >&2 || true; fi
	timeout 10 scancel --user="$(id -un)" 2>/dev/null || true
	if [[ ${#daemons[@]} -gt 0 ]]; then kill "${daemons[@]}" 2>/dev/null || true; fi
	wait
	rm -rf "$work"
}
trap finish EXIT

# await DESCRIPTION COMMAND... waits up to five minutes for the command to succeed.
await() {
	local what=$1 deadline=$((SECONDS + 300))
	shift
	until "$@" 2>/dev/null; do
		if ((SECONDS > deadline)); then
			echo "gave up waiting for $what" >&2
			exit 1
		fi
		sleep 0.2
	done
}

port_in_use() { grep -qs ":$(printf %04X "$1") " /proc/net/tcp /proc/net/tcp6; }
node_is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }
task_is() { [[ $(squeue --noheader --jobs="$1" --format=%T) == "$2" ]]; }

start_cluster() {
	local port=26817 user host
	while port_in_use "$port" || port_in_use $((port + 1)); do port=$((port + 2)); done
	user=$(id -un) host=$(hostname -s)
	mkdir "$work/state" "$work/spool"
	cat >"$SLURM_CONF" <<-END
		ClusterName=nqueens
		SlurmctldHost=$host(127.0.0.1)
		SlurmctldPort=$port
		SlurmdPort=$((port + 1))
		CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
		SlurmUser=$user
		SlurmdUser=$user
		AuthType=auth/munge
		AuthInfo=socket=$work/munge.socket,cred_expire=5
		StateSaveLocation=$work/state
		SlurmdSpoolDir=$work/spool
		SlurmctldPidFile=$work/slurmctld.pid
		SlurmdPidFile=$work/slurmd.pid
		ProctrackType=proctrack/linuxproc
		TaskPlugin=task/none
		JobAcctGatherType=jobacct_gather/none
		MpiDefault=none
		MailProg=/bin/true
		SelectType=select/cons_tres
		SelectTypeParameters=CR_CPU
		SchedulerParameters=sched_interval=1,batch_sched_delay=0
		SlurmdParameters=config_overrides
		NodeName=$host NodeAddr=127.0.0.1 CPUs=2
		PartitionName=main Nodes=ALL Default=YES State=UP
	END
	(umask 077 && head -c 1024 /dev/urandom >"$work/munge.key")
	munged --foreground --force --socket="$work/munge.socket" --key-file="$work/munge.key" \
		--pid-file="$work/munged.pid" --seed-file="$work/munged.seed" >"$work/munged.log" 2>&1 &
	daemons+=($!)
	await munged test -S "$work/munge.socket"
	slurmctld -D >"$work/slurmctld.log" 2>&1 &
	daemons+=($!)
	slurmd -D -N "$host" >"$work/slurmd.log" 2>&1 &
	daemons+=($!)
	await "the node" node_is_idle
}

go build -o "$NQUEENS" ./cmd/nqueens
start_cluster
run="$work/run with spaces"

echo "Submitting what the cluster cannot take."
if scripts/slurm/submit.sh 20 2000 "$run"; then exit 1; fi
if scripts/slurm/submit.sh 20 8 "$run" -- --partition=none; then exit 1; fi
[[ ! -e $run ]]

echo "Submitting a new count."
scripts/slurm/submit.sh 12 2 "$work/run-new"
await "the new count" test -e "$work/run-new/count.txt"
grep -qx 14200 "$work/run-new/count.txt"

echo "Submitting a count on the scheme of the large even boards."
mkdir "$work/run-shapes"
echo "N=14 in 2 shards" >"$work/run-shapes/run.txt"
echo colour-2 >"$work/run-shapes/scheme.txt"
scripts/slurm/submit.sh 14 2 "$work/run-shapes"
await "that count" test -e "$work/run-shapes/count.txt"
grep -qx 365596 "$work/run-shapes/count.txt"
grep -qx 'scheme colour-2' "$work/run-shapes/shard-0.ckpt"

# A folder without scheme.txt stays on meet-1, whose shards last long enough to be requeued.
mkdir "$run"
echo "N=19 in 2 shards" >"$run/run.txt"
echo "Submitting one of two shards of N=19, and requeueing it while it runs."
array=$(scripts/slurm/submit.sh 19 2 "$run" 0 -- --cpus-per-task=1 | sed -n 's/^shards: job //p')
await "shard 0 to make progress" grep -q '% done' "$run/shard-0.log"
scontrol requeue "${array}_0"
await "shard 0 to save" grep -q 'interrupted, and saved' "$run/shard-0.log"
await "shard 0 to be queued again" task_is "${array}_0" PENDING
await "the merge to name the gap" grep -q 'rerun shards 1 of 2' "$run/merge.log"
grep 'Resuming' "$run/shard-0.log"
grep -qx 'scheme meet-1' "$run/shard-0.ckpt"
[[ ! -e $run/count.txt ]]

echo "Submitting only the missing shard."
scripts/slurm/submit.sh 19 2 "$run" 1 -- --cpus-per-task=2
await "the count" test -e "$run/count.txt"
count=$(cat "$run/count.txt")
if [[ $count != 4968057848 ]]; then
	echo "wrong count for N=19: $count" >&2
	exit 1
fi
echo "ok: N=19 has $count solutions"
