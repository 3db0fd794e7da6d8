#!/usr/bin/env bash
# Compares the speed of two git revisions, in alternating rounds, through benchstat.
# It builds from copies, so the work tree and the index stay as they are.
set -euo pipefail

if [[ $# -lt 2 ]]; then
	echo "usage: [ROUNDS=10] $0 OLD NEW [flags of nqueens bench, such as --variant simd --sizes 14]" >&2
	exit 2
fi
declare -a revisions=("$1" "$2") sides=(old new)
shift 2
rounds=${ROUNDS:-10}
if [[ ! $rounds =~ ^[1-9][0-9]{0,3}$ ]]; then
	echo "compare.sh: ROUNDS must be a number from 1 to 9999" >&2
	exit 2
fi
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for i in 0 1; do
	if ! commit=$(git rev-parse --verify --quiet --end-of-options "${revisions[i]}^{commit}"); then
		echo "compare.sh: ${revisions[i]} is not a git revision" >&2
		exit 2
	fi
	mkdir "$work/${sides[i]}"
	git archive "$commit" | tar -x -C "$work/${sides[i]}"
	# Aligned functions keep a change in one rung from moving the loops of all the others.
	go build -C "$work/${sides[i]}" -ldflags=-funcalign=64 -o nqueens.exe ./cmd/nqueens
done

for ((round = 1; round <= rounds; round++)); do
	echo "round $round of $rounds" >&2
	# Taking turns to go first cancels a steady drift.
	for side in "${sides[round % 2]}" "${sides[1 - round % 2]}"; do
		if ! "$work/$side/nqueens.exe" bench "$@" --count 1 --out "$work/round.txt" >/dev/null 2>"$work/log"; then
			cat "$work/log" >&2
			exit 1
		fi
		cat "$work/round.txt" >>"$work/$side.txt"
	done
done

go tool benchstat old="$work/old.txt" new="$work/new.txt"
