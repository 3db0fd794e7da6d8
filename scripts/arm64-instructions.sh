#!/usr/bin/env bash
# Prints a table of the arm64 instructions that colourjoin and coloursimd run to count one board.
# Usage: scripts/arm64-instructions.sh [N]
#
# It needs qemu-aarch64-static and jq. The default of N=15 takes several minutes and a log of
# some 5 GB. Each size is about four times the one before. The machine need not be idle.
set -euo pipefail
cd "$(dirname "$0")/.."

size=${1:-15}
qemu="qemu-aarch64-static"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
GOOS=linux GOARCH=arm64 go build -o "$work/nqueens" ./cmd/nqueens

# Logging is slow, so it is limited to the kernels, their driver, and the runtime's clearing and copying.
addresses=$(go tool nm -n "$work/nqueens" | awk '
	$2 !~ /^[Tt]$/ { next }
	{ wanted = $3 ~ /\/(variants|solver)\/colour|^runtime\.mem(clr|move)/ }
	wanted && !inside { printf "%s0x%s..", comma, $1; comma = "," }
	!wanted && inside { printf "0x%s", $1 }
	{ inside = wanted }')

# instructions prints each function that a count with the given rung runs, and its instructions.
# qemu logs a block of code when it translates it, and then a line each time that it runs it.
instructions() {
	"$qemu" -d in_asm,exec,nochain -dfilter "$addresses" -D "$work/log" \
		"$work/nqueens" count "$size" --variant "$1" --jobs 1 >/dev/null
	awk '
		/^Trace/ { split($4, state, "/"); ran[$5] += lengths[state[2]]; next }
		/^IN:/ { block = ""; next }
		/^0x/ {
			if (block == "") {
				address = substr($1, 3, length($1) - 3)
				block = substr("0000000000000000", length(address) + 1) address
				lengths[block] = 0
			}
			lengths[block]++
		}
		END { for (name in ran) printf "%s %.0f\n", name, ran[name] }' "$work/log"
}

for rung in colourjoin coloursimd; do
	instructions "$rung" >"$work/$rung.instructions"
	"$qemu" "$work/nqueens" explain "$size" --variant "$rung" --json >"$work/$rung.json"
done

# per prints the instructions of a rung's functions that match a pattern, for each item of some work.
per() {
	local rung=$1 pattern=$2 items
	items=$(jq "$3" "$work/$rung.json")
	awk -v pattern="$pattern" -v items="$items" '
		$1 ~ pattern { sum += $2 }
		END { print (items ? sum / items : 0) }' "$work/$rung.instructions"
}

# row takes a title, the name of an item, a pattern for functions, and the number of items as jq finds it.
row() {
	awk -v title="$1" -v item="$2" -v plain="$(per colourjoin "$3" "$4")" -v neon="$(per coloursimd "$3" "$4")" '
		BEGIN { if (neon) printf "| %s | %s | %.1f | %.1f | %.1fx |\n", title, item, plain, neon, plain / neon }'
}

kernel='/variants/colour(join|simd)[.]'
echo "Instructions at N=$size, built by $(go env GOVERSION) for arm64."
echo
echo "| code | for each | plain Go | NEON | ratio |"
echo "| --- | --- | ---: | ---: | ---: |"
row Tally "tallied probe" "${kernel}tally" .tallied_probes
row Match "matched probe" "${kernel}match" '.probes - .tallied_probes'
row Record "recorded match" "${kernel}record" .recorded_matches
row Combine "combined mask" "${kernel}combine" .combined_rows
row Drain "drained row" "${kernel}drain" .drained_rows
row Sieve "sieved lane" "${kernel}sieve" .sieved_lanes
row Slice block "$kernel(slice|transposeBits)" .blocks
row "Turn and Dot" probe "$kernel(turn|dot)" .probes
row "all kernels" probe "$kernel" .probes
row "kernels and driver" probe . .probes
