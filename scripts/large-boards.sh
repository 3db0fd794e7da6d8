#!/usr/bin/env bash
# Times the same real units of large boards on two git revisions, in turns, on one thread.
# It prints the medians of their CPU times and the ratio, and fails if a count differs.
# With the defaults it takes about eight minutes. NEW_RUNG gives the second revision another rung.
# Their units may then differ, so only the sizes 20 and 22 are allowed, which are counted whole.
set -euo pipefail
cd "$(dirname "$0")/.."

declare -A rungs=([old]=${RUNG:-coloursimd} [new]=${NEW_RUNG:-${RUNG:-coloursimd}})
rounds=${ROUNDS:-3}
read -r -a sizes <<<"${SIZES:-20 21 24 28}"
if [[ $# -ne 2 || ! $rounds =~ ^[1-9][0-9]?$ ]]; then
	echo "usage: [RUNG=coloursimd] [NEW_RUNG=colourshift] [ROUNDS=3] [SIZES='20 21 24 28'] $0 OLD NEW" >&2
	exit 2
fi

# A shard takes every K-th unit, so it is spread over all classes. Those of
# N=28 are one unit each of colour-1, of the costly classes: with 14, 16 and 18 white queens.
declare -A shards=(
	[20]="0/1"
	[21]="0/4"
	[22]="0/1"
	[24]="0/1009"
	[28]="330884/1000000 933598/1000000 247512/1000000"
)
for n in "${sizes[@]}"; do
	if [[ -z ${shards[$n]:-} ]]; then
		echo "$0: SIZES may have 20, 21, 22, 24 and 28, but not $n" >&2
		exit 2
	elif [[ ${rungs[old]} != "${rungs[new]}" && ${shards[$n]} != 0/1 ]]; then
		echo "$0: with NEW_RUNG, SIZES may have only 20 and 22, and not $n" >&2
		exit 2
	fi
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
declare -a revisions=("$1" "$2") sides=(old new)
for i in 0 1; do
	if ! commit=$(git rev-parse --verify --quiet --end-of-options "${revisions[i]}^{commit}"); then
		echo "$0: ${revisions[i]} is not a git revision" >&2
		exit 2
	fi
	mkdir "$work/${sides[i]}"
	git archive "$commit" | tar -x -C "$work/${sides[i]}"
	go build -C "$work/${sides[i]}" -o nqueens.exe ./cmd/nqueens
done

# measure SIDE N SHARD ROUND notes the count, and adds a line to the side's times: the round and its CPU seconds.
measure() {
	local TIMEFORMAT="$4 %U %S"
	if ! { time "$work/$1/nqueens.exe" count "$2" --shard "$3" --variant "${rungs[$1]}" --jobs 1 >"$work/$1.count" 2>"$work/log"; } 2>>"$work/$1.$2"; then
		cat "$work/log" >&2
		exit 1
	fi
}

# median SIDE N adds up each round's times, and prints the median of the rounds.
median() {
	awk '{ sum[$1] += $2 + $3 } END { for (round in sum) print sum[round] }' "$work/$1.$2" | sort -n |
		awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

export LC_NUMERIC=C
printf '%s and %s, medians of %d rounds\n%2s %12.12s %12.12s %7s\n' "${rungs[old]}" "${rungs[new]}" "$rounds" N "$1" "$2" gain
for n in "${sizes[@]}"; do
	for ((round = 1; round <= rounds; round++)); do
		for shard in ${shards[$n]}; do
			# Taking turns to go first cancels a steady drift.
			measure "${sides[round % 2]}" "$n" "$shard" "$round"
			measure "${sides[1 - round % 2]}" "$n" "$shard" "$round"
			if ! cmp -s "$work/old.count" "$work/new.count"; then
				echo "$0: N=$n, shard $shard: $1 counts $(cat "$work/old.count"), and $2 $(cat "$work/new.count")" >&2
				exit 1
			fi
		done
	done
	awk -v n="$n" -v old="$(median old "$n")" -v new="$(median new "$n")" \
		'BEGIN { printf "%2d %10.1f s %10.1f s %6.2fx\n", n, old, new, old / new }'
done
