#!/usr/bin/env bash
# Checks that every exercise is too slow as handed out, and that our answer passes.
# It works in a copy of the checkout, and takes about three minutes. Run nothing else meanwhile.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/checkout"
cp -R ./* "$work/checkout"
cd "$work/checkout"
# With -trimpath, the build cache serves every copy wherever it is.
export GOFLAGS="${GOFLAGS:-} -trimpath"

names=$(ls internal/study/exercise/_exercises)

# startAll starts every exercise afresh, with any flags. With all in place, the grades share one compilation.
startAll() {
	for name in $names; do rm -rf "variants/$name"; done
	for name in $names; do "$work/nqueens" exercise start "$name" "$@" >/dev/null; done
}

# value prints the first value of a key in the last grade.
value() { awk -F': ' -v key="\"$1\"" '$1 ~ key { sub(/,$/, "", $2); print $2; exit }' "$work/grade.json"; }

# gradeAll STATE KEY WANTED grades every exercise, and checks that a key's value has some text in it.
gradeAll() {
	for name in $names; do
		"$work/nqueens" exercise grade "$name" --budget 2s --json >"$work/grade.json" 2>"$work/said.txt" || true
		LC_ALL=C printf '%-9s %-10s %5.2fx, target %.2fx\n' "$name" "$1" "$(value ratio)" "$(value target)"
		if [[ $(value "$2") != *"$3"* ]]; then
			echo "$name is not as it should be. $(tail -n 1 "$work/said.txt")" >&2
			status=1
		fi
	done
}

status=0
go build -o "$work/nqueens" ./cmd/nqueens
startAll
gradeAll "handed out" reason "not fast enough"
startAll --solved
gradeAll solved passed true
exit $status
