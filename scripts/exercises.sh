#!/usr/bin/env bash
# Checks that each exercise is too slow as handed out, and shows how far past its target our answer is.
# Name some exercises, or none for all, which takes about four minutes. It works in a copy of the checkout.
# Run nothing else meanwhile. BUDGET sets the time of each comparison.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/checkout"
cp -R ./* "$work/checkout"
cd "$work/checkout"
# With -trimpath, the build cache serves every copy wherever it is.
export GOFLAGS="${GOFLAGS:-} -trimpath"
go build -o "$work/nqueens" ./cmd/nqueens

# values KEY prints every value of a key in the JSON on standard input.
values() { awk -F': ' -v key="\"$1\"" '$1 ~ key { gsub(/[",]/, "", $2); print $2 }'; }

"$work/nqueens" exercise list --json >"$work/list.json"
read -ra names <<<"${*:-$(grep '^    "name"' "$work/list.json" | values name | xargs)}"
# Each exercise start would run go generate. With all in place, the first grade runs it once for all.
for name in "${names[@]}"; do
	source=internal/study/exercise/_exercises/$name
	rm -rf "variants/$name"
	mkdir "variants/$name"
	cp "$source/solver.go" "$source/answer/exercise.go" "variants/$name"
	printf 'package %s\n\nconst Parent, Idea, QuickN = "bitmask", "Exercise: our answer.", 11\n' "$name" >"variants/$name/doc.go"
done

# A grade times the code as handed out beside the answer, and passes only if that code misses the target.
status=0
printf '%-9s %10s %7s %7s %15s %15s\n' exercise "handed out" target answer "target/handed" "answer/target"
for name in "${names[@]}"; do
	verdict=
	if ! "$work/nqueens" exercise grade "$name" --budget "${BUDGET:-4s}" --json >"$work/grade.json" 2>"$work/said.txt"; then
		verdict=$(tail -n 1 "$work/said.txt")
		status=1
	fi
	read -r answer handed_out _ <<<"$(values ratio <"$work/grade.json" | xargs)"
	target=$(values target <"$work/grade.json")
	# The answer is held against the highest of an exercise's grades.
	highest=$(sed -n "/^    \"name\": \"$name\"/,/^  }/p" "$work/list.json" | values target | tail -n 1)
	LC_ALL=C awk -v name="$name" -v slow="$handed_out" -v target="$target" -v highest="$highest" -v fast="$answer" -v verdict="$verdict" 'BEGIN {
		printf "%-9s %9.3gx %6.3gx %6.3gx %15.2f %15.2f  %s\n", name, slow, target, fast, slow ? target / slow : 0, fast / highest, verdict
	}'
done
exit $status
