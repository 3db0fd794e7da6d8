#!/usr/bin/env bash
# Measures what every user waits for: `go generate && go test ./...` with an empty build cache.
# It runs that in this checkout and in a copy of commit 952a5a1, in turns, and prints the ratio
# of their CPU times. It fails if the ratio is over the budget.
set -euo pipefail
cd "$(dirname "$0")/.."

baseline=952a5a1
budget=1.15
rounds=${ROUNDS:-1}
if [[ $# -gt 0 || ! $rounds =~ ^[1-9][0-9]?$ ]]; then
	echo "usage: [ROUNDS=1] $0" >&2
	exit 2
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone --quiet --no-checkout . "$work/checkout"
git -C "$work/checkout" checkout --quiet "$baseline"

generate_and_test() {
	(cd "$1" && export GOCACHE=$work/cache && go generate && go test ./...) >"$work/log" 2>&1
}

# measure NAME FOLDER adds a line to the file NAME: the CPU seconds of one run in FOLDER.
measure() {
	local TIMEFORMAT='%U %S %R' user system clock
	go -C "$2" mod download
	rm -rf "$work/cache"
	if ! { time generate_and_test "$2"; } 2>"$work/time"; then
		cat "$work/log" >&2
		exit 1
	fi
	read -r user system clock <"$work/time"
	awk "BEGIN { print $user + $system }" >>"$work/$1"
	echo "$1: $(tail -n 1 "$work/$1") s of CPU, $clock s by the clock"
}

median() { sort -n "$work/$1" | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'; }

export LC_NUMERIC=C
for ((round = 1; round <= rounds; round++)); do
	measure "$baseline" "$work/checkout"
	measure here .
done
awk -v here="$(median here)" -v before="$(median "$baseline")" -v budget="$budget" 'BEGIN {
	printf "ratio of medians: %.2f, with a budget of %s\n", here / before, budget
	exit here / before > budget
}'
