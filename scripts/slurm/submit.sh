#!/usr/bin/env bash
# Counts one board on a Slurm cluster: an array task for each shard, and a job that merges them.
set -euo pipefail

usage() {
	cat >&2 <<-END
		usage: $0 N K DIR [INDICES] [-- SBATCH-OPTION...]
		  Counts size N in K shards. DIR, on a shared file system, gets the checkpoints,
		  the logs, and at last count.txt. INDICES, such as 3,7-9, submits only those
		  shards. NQUEENS names the program if it is not on the PATH.
	END
	exit 2
}

fail() {
	echo "submit.sh: $1" >&2
	exit 2
}

[[ $# -ge 3 ]] || usage
n=$1 shards=$2 dir=$3
shift 3
[[ $n =~ ^0*([1-9]|1[0-9]|2[0-8])$ ]] || fail "N must be a size from 1 to 28"
[[ $shards =~ ^[1-9][0-9]{0,5}$ ]] || fail "K must be a number of shards from 1 to 999999"
indices=0-$((shards - 1))
if [[ $# -gt 0 && $1 != -- ]]; then
	indices=$1
	shift
fi
[[ $indices =~ ^[0-9]+([,-][0-9]+)*(%[0-9]+)?$ ]] || fail "INDICES must look like 3,7-9; put -- before options for sbatch"
[[ $# -eq 0 || $1 == -- ]] || usage
[[ $# -eq 0 ]] || shift

command -v sbatch >/dev/null || fail "sbatch is not on the PATH: run this on a cluster's login node"
program=$(command -v "${NQUEENS:-nqueens}") || fail "cannot find nqueens: put it on the PATH or set NQUEENS"
program=$(realpath "$program")
here=$(dirname "$(realpath "$0")")
mkdir -p -- "$dir"
dir=$(realpath -- "$dir")

# Merging another run's finished shards would pass their count off as this one's.
label="N=$((10#$n)) in $shards shards"
[[ -e $dir/run.txt ]] || echo "$label" >"$dir/run.txt"
[[ $(<"$dir/run.txt") == "$label" ]] || fail "$dir holds a count of $(<"$dir/run.txt"): choose another directory"

# K travels as an argument: after a partial resubmission the array's length is not K.
array=$(sbatch --parsable --chdir="$dir" --array="$indices" "$@" "$here/shard.sbatch" "$program" "$n" "$shards")
array=${array%%;*}
# afterany, so that the merge also runs after a failure, and names the shards to submit again.
merge=$(sbatch --parsable --chdir="$dir" --dependency="afterany:$array" "$@" "$here/merge.sbatch" "$program")
echo "shards: job $array"
echo "merge: job ${merge%%;*}, which writes $dir/count.txt or explains in $dir/merge.log"
