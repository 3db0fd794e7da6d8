#!/usr/bin/env bash
# Checks the arm64 build, and its NEON kernels, on a machine of another kind.
# It needs qemu-aarch64-static, from Debian's qemu-user-static.
set -euo pipefail
cd "$(dirname "$0")/.."

qemu="qemu-aarch64-static"
command -v "$qemu" >/dev/null || { echo "$0: $qemu is not installed" >&2; exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export GOOS=linux GOARCH=arm64

echo "the NEON kernels against their contracts, and the rungs in plain Go"
go test -short -exec "$qemu" . ./variants/... ./internal/counting ./internal/long

echo "every rung against the published counts and the reference"
go build -o "$work/nqueens" ./cmd/nqueens
# Naming coloursimd makes it an error if this build cannot run it.
"$qemu" "$work/nqueens" verify --variant coloursimd
"$qemu" "$work/nqueens" verify --variant colourshift --max-n 14
"$qemu" "$work/nqueens" verify --max-n 10
