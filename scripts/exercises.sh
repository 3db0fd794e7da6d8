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
for name in $names; do rm -rf "variants/$name"; done
go generate
go build -o "$work/nqueens" ./cmd/nqueens

# value prints the first value of a key in the last grade.
value() { awk -F': ' -v key="\"$1\"" '$1 ~ key { sub(/,$/, "", $2); print $2; exit }' "$work/grade.json"; }

# grade starts an exercise with any flags, grades it, and removes it.
grade() {
	"$work/nqueens" exercise start "$@" >/dev/null
	"$work/nqueens" exercise grade "$1" --budget 2s --json >"$work/grade.json" 2>"$work/said.txt" || true
	rm -r "variants/$1"
}

status=0
complain() {
	echo "$1: $(tail -n 1 "$work/said.txt")" >&2
	status=1
}

printf '%-10s %10s %8s %8s\n' exercise "handed out" target solved
for name in $names; do
	grade "$name"
	[[ $(value reason) == *"not fast enough"* ]] || complain "$name must be right but too slow"
	handedOut=$(value ratio)
	grade "$name" --solved
	[[ $(value passed) == true ]] || complain "$name --solved must pass"
	LC_ALL=C printf '%-10s %10.2f %8.2f %8.2f\n' "$name" "$handedOut" "$(value target)" "$(value ratio)"
done
exit $status
