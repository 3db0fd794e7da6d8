#!/usr/bin/env bash
# Fails if a program that was written against the released Go packages could stop compiling.
# It compares this checkout with the released commit, so it needs the history.
set -euo pipefail
cd "$(dirname "$0")/.."

released=952a5a1
module=$(go list -m)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
GOBIN=$work go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5
mkdir "$work/released"
git archive "$released" | tar -x -C "$work/released"
(cd "$work/released" && "$work/apidiff" -m -w "$work/released.api" "$module" && "$work/apidiff" -w "$work/verify.api" ./verify)

# apidiff exits with 0 whatever it finds, and lists each internal package that it passes over.
"$work/apidiff" -m -incompatible "$work/released.api" "$module" 2>"$work/log" >"$work/breaks" || {
	cat "$work/log" >&2
	exit 1
}

# Some types of verify are aliases of those in internal/judge, and apidiff takes any such type for a new one.
# So those lines are dropped, and the types are compared where they are declared. What the judge lacks, verify has.
sed -i.all -E '/^- \.\/verify\.[A-Za-z]+: changed from (.+) to ([^ ]+\/internal\/judge\.)?\1$/d' "$work/breaks"
"$work/apidiff" -incompatible -allow-internal "$work/verify.api" ./internal/judge | sed -E '/^- [A-Za-z]+: removed$/d' >>"$work/breaks"
# Package docs only carried the manual to the report, and no page offered it to users.
sed -i.all "\\|package $module/docs: removed|d" "$work/breaks"
diff /dev/null "$work/breaks"
