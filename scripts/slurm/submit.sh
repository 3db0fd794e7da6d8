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

# check_indices refuses shards that the count does not have, or that the cluster's arrays cannot number.
check_indices() {
	local range='[0-9]{1,7}(-[0-9]{1,7})?' ranges limit first last
	[[ $indices =~ ^$range(,$range)*(%[0-9]+)?$ ]] || fail "INDICES must look like 3,7-9; put -- before options for sbatch"
	limit=$(scontrol show config 2>/dev/null | sed -n 's/^MaxArraySize *= *//p') || true
	IFS=, read -ra ranges <<<"${indices%\%*}"
	for range in "${ranges[@]}"; do
		first=$((10#${range%-*})) last=$((10#${range#*-}))
		((first <= last)) || fail "the range $range runs backwards"
		((last < shards)) || fail "there is no shard $last: $shards shards are numbered from 0 to $((shards - 1))"
	done
	[[ -z $limit ]] || ((shards <= limit)) || fail "this cluster's arrays have at most $limit tasks (MaxArraySize): choose a K of $limit or less"
}

# folder_scheme prints the scheme on which the folder's count began, or nothing if none has.
folder_scheme() {
	local checkpoint saved
	saved=$(
		for checkpoint in "$dir"/shard-*.ckpt; do
			[[ ! -f $checkpoint ]] || printf '%s\0' "$checkpoint"
		done | xargs -0 grep -ah '^scheme ' /dev/null | tr -d '\r' | awk '{ print $2 }' | sort -u
	) || true
	[[ $saved != *$'\n'* ]] || fail "$dir mixes schemes: nqueens merge, given its checkpoints, names those to move away"
	if [[ -n $saved ]]; then
		echo "$saved"
	elif [[ -e $dir/scheme.txt ]]; then
		tr -d '[:space:]' <"$dir/scheme.txt"
	elif [[ -e $dir/run.txt ]]; then
		echo meet-1 # the only scheme of the release that wrote no scheme.txt
	fi
}

# forget_run undoes the start of a count that Slurm has refused, so that the folder can take another.
forget_run() {
	rm -f -- "$dir/run.txt" "$dir/scheme.txt"
	[[ $dir_existed == yes ]] || rmdir -- "$dir"
}

[[ $# -ge 3 ]] || usage
n=$1 shards=$2 dir=$3
shift 3
[[ $n =~ ^0*([1-9]|[12][0-9]|30)$ ]] || fail "N must be a size from 1 to 30"
[[ $shards =~ ^[1-9][0-9]{0,5}$ ]] || fail "K must be a number of shards from 1 to 999999"
[[ -n $dir ]] || fail "DIR is empty: name a folder on a shared file system"
indices=0-$((shards - 1))
if [[ $# -gt 0 && $1 != -- ]]; then
	indices=$1
	shift
fi
command -v sbatch >/dev/null || fail "sbatch is not on the PATH: run this on a cluster's login node"
check_indices
[[ $# -eq 0 || $1 == -- ]] || usage
[[ $# -eq 0 ]] || shift

program=$(command -v "${NQUEENS:-nqueens}") || fail "cannot find nqueens: put it on the PATH or set NQUEENS"
program=$(realpath "$program")
here=$(dirname "$(realpath "$0")")

# Merging another run's finished shards would pass their count off as this one's.
label="N=$((10#$n)) in $shards shards"
begun=no dir_existed=no
[[ ! -d $dir ]] || dir_existed=yes
if [[ -e $dir/run.txt ]]; then
	begun=yes
	held=$(tr -d '\r' <"$dir/run.txt")
	[[ $held == "$label" ]] || fail "$dir holds a count of $held: choose another directory"
fi

# Every task is told the scheme, so that a newer nqueens starts a late shard on the same as the rest.
scheme=$(folder_scheme)
scheme=$("$program" count "$n" --print-scheme ${scheme:+--scheme "$scheme"})

mkdir -p -- "$dir"
dir=$(realpath -- "$dir")
echo "$scheme" >"$dir/scheme.txt"
[[ $begun == yes ]] || echo "$label" >"$dir/run.txt"

# K travels as an argument: after a partial resubmission the array's length is not K.
if ! array=$(sbatch --parsable --chdir="$dir" --array="$indices" "$@" "$here/shard.sbatch" "$program" "$n" "$shards" "$scheme"); then
	[[ $begun == yes ]] || forget_run
	exit 1
fi
array=${array%%;*}
echo "shards: job $array"
# afterany, so that the merge also runs after a failure, and names the shards to submit again.
merge=$(sbatch --parsable --chdir="$dir" --dependency="afterany:$array" "$@" "$here/merge.sbatch" "$program")
echo "merge: job ${merge%%;*}, which writes $dir/count.txt or explains in $dir/merge.log"
