#!/usr/bin/env bash
# Fails unless a rung of each shape, as the released nqueens new writes it, works unchanged in this checkout.
# It reads the released commit, so it needs the history.
set -euo pipefail
cd "$(dirname "$0")/.."

released=952a5a1

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/released" "$work/present"
git archive "$released" | tar -x -C "$work/released"
git ls-files -z | tar -c --null -T - | tar -x -C "$work/present"

cd "$work/released"
go build -o "$work/nqueens" ./cmd/nqueens
for solver in variants/*/solver.go; do
	parent=$(basename "$(dirname "$solver")")
	"$work/nqueens" new "old$parent" --from "$parent" >/dev/null
done
for shape in whole split generator; do
	"$work/nqueens" new "old$shape" "--$shape" >/dev/null
done
mv variants/old* "$work/present/variants"

cd "$work/present"
go generate
go build ./cmd/nqueens
for folder in variants/old*; do
	rung=$(basename "$folder")
	if ./nqueens variants | grep -q "^ *$rung .*unavailable"; then
		continue
	fi
	./nqueens verify --variant "$rung" --max-n 9 >/dev/null
	[[ $(./nqueens count 12 --variant "$rung") == 14200 ]]
	echo "$rung is right"
done
