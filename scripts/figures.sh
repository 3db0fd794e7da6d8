#!/usr/bin/env bash
# Measures the figures of docs/ladder.md and the README's headline, and writes them in.
# All four parts take about seven minutes, on amd64. Run nothing else meanwhile.
# The instructions need hardware counters or Valgrind.
#
# Usage: scripts/figures.sh [gains] [ablation] [instructions] [settings]
# shellcheck disable=SC2016 # a $ in single quotes belongs to awk
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C

# Every rung counts the small board. On the large one the top rungs differ.
small=14 large=16

parts=${*:-gains ablation instructions settings}
for part in $parts; do
	[[ $part =~ ^(gains|ablation|instructions|settings)$ ]] || {
		echo "unknown part $part: choose from gains, ablation, instructions and settings" >&2
		exit 2
	}
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
nqueens=$work/nqueens
go build -o "$nqueens" ./cmd/nqueens

commit=$(git rev-parse --short HEAD)
git diff --quiet HEAD -- '*.go' '*.s' || commit="$commit with changes"
built="at $commit, by $(go env GOVERSION) for $(go env GOARCH)"

# replace FILE NAME puts the file $work/NAME between that name's two comments in FILE.
replace() {
	grep -q "^<!-- end of $2 " "$1" || { echo "$1 has no place for $2" >&2; exit 1; }
	{
		sed "/^<!-- $2 /q" "$1"
		printf '\n%s\n\n' "$(cat "$work/$2")"
		sed -n "/^<!-- end of $2 /,\$p" "$1"
	} >"$work/page"
	cp "$work/page" "$1"
}

# summarise RESULTS PROGRAM runs an awk program on the medians in a file of results.
# It has seconds[n, name], parent[name], the names in order, and the machine.
summarise() {
	"$nqueens" report "$1" --out "$work/medians.csv"
	awk -F, -v small=$small -v large=$large -v built="$built" -v cpu="$(sed -n 's/^cpu: \(.*[^ ]\) *$/\1/p' "$1" | sed 1q)" '
		function digits(x) { return sprintf(x >= 100 ? "%.0f" : x >= 10 ? "%.1f" : "%.2f", x) }
		function time(s) { return s >= 1 ? digits(s) "s" : digits(1000 * s) "ms" }
		function gain(n, name, over) { return (n, name) in seconds && (n, over) in seconds ? digits(seconds[n, over] / seconds[n, name]) "x" : "" }
		function noise(    key, most, gap) {
			for (key in again) {
				gap = again[key] / (key in seconds ? seconds[key] : seconds[size, names[1]]) - 1
				if (gap * gap > most * most) most = gap
			}
			return sprintf("The same code, timed twice, differs by up to %.1f%%.", 100 * sqrt(most * most))
		}
		NR == 1 { next }
		$2 == "Control" { again[$4, $3] = $6; next }
		!($3 in parent) { names[++count] = $3; parent[$3] = $9 }
		{ size = $4; seconds[$4, $3] = $6 }
		'"$2" "$work/medians.csv"
}

gains() {
	"$nqueens" bench --count 6 --sizes $small --out "$work/small.txt" >&2
	local upper
	upper=$(summarise "$work/small.txt" '$3 == "mirror" { list = $3; next } list { list = list "," $3 } END { print list }')
	"$nqueens" bench --count 6 --sizes $large --variant "$upper" --out "$work/large.txt" >&2
	cat "$work/small.txt" "$work/large.txt" >docs/results.txt
	"$nqueens" report "$work/small.txt" --out docs/ladder.svg
	"$nqueens" report "$work/large.txt" --out docs/ladder-top.svg

	summarise docs/results.txt 'END {
		printf "| rung | N=%d | over recursive | over parent | N=%d | over parent |\n", small, large
		print "| --- | ---: | ---: | ---: | ---: | ---: |"
		for (i = 1; i <= count; i++) {
			name = names[i]; over = parent[name]
			if (i > 1 && !(over in parent)) {
				missing = missing sprintf(" This CPU cannot run `%s`, so `%s` is set against `%s`.", over, name, names[i - 1])
				over = names[i - 1]
			}
			printf "| %s | %s | %s | %s |", name, time(seconds[small, name]), gain(small, name, "recursive"), gain(small, name, over)
			print (large, name) in seconds ? " " time(seconds[large, name]) " | " gain(large, name, over) " |" : ""
		}
		printf "\nMeasured on %s, %s. %s%s\n", cpu, built, noise(), missing
	}' >"$work/gains"
	replace docs/ladder.md gains

	summarise docs/results.txt 'END {
		top = "mirror"
		for (name in parent) if ((large, name) in seconds && seconds[large, name] < seconds[large, top]) top = name
		printf "![Time to count N=%d for each rung, on a log scale](docs/ladder.svg)\n\n", small
		printf "On one thread, `%s` counts N=%d %s as fast as the textbook solver. The top rungs differ only on larger boards:\n", top, small, gain(small, top, "recursive")
		printf "at N=%d it takes %s, and is %s as fast as `mirror`", large, time(seconds[large, top]), gain(large, top, "mirror")
		if ((large, "meetsimd") in seconds) printf " and %s as fast as `meetsimd`", gain(large, top, "meetsimd")
		print " ([chart and method](docs/ladder.md#the-measured-gains))."
	}' >"$work/headline"
	replace README.md headline
}

ablation() {
	"$nqueens" bench --ablate --out "$work/specs.txt" >&2
	summarise "$work/specs.txt" 'END {
		print "| state | symmetry | recursive | stack | unrolled |"
		print "| --- | --- | ---: | ---: | ---: |"
		split("scan tables bitmask", states, " "); split("none mirror", symmetries, " "); split("recursive stack unrolled", controls, " ")
		for (s = 1; s in states; s++) for (y = 1; y in symmetries; y++) {
			printf "| %s | %s |", states[s], symmetries[y]
			for (c = 1; c in controls; c++) printf " %s |", gain(size, "state=" states[s] "/control=" controls[c] "/symmetry=" symmetries[y], names[1])
			print ""
		}
		printf "\nMeasured at N=%d on %s, %s. %s\n", size, cpu, built, noise()
	}' >"$work/ablation"
	replace docs/ladder.md ablation
}

instructions() {
	"$nqueens" inspect --all --size 12 --json >"$work/12.json"
	"$nqueens" inspect --all --size 15 --json >"$work/15.json"
	awk -F'[":, ]+' -v built="$built" '
		function millions(x) { x /= 1e6; return sprintf(x >= 100 ? " %.0f |" : x >= 10 ? " %.1f |" : x >= 0.1 ? " %.2f |" : " %.3f |", x) }
		$2 == "variant" { name = $3; if (FNR == NR) names[++count] = name }
		$2 == "instructions" || $2 == "mispredicts" { cells[name] = cells[name] millions($3) }
		$2 == "source" { source = $3 }
		END {
			if (!source) { print "no totals: install Valgrind" >"/dev/stderr"; exit 1 }
			print "| millions | instructions, N=12 | mispredictions | instructions, N=15 | mispredictions |"
			print "| --- | ---: | ---: | ---: | ---: |"
			for (i = 1; i <= count; i++) if (names[i] in cells) print "| " names[i] " |" cells[names[i]]
			printf "\n%s, %s.\n", source == "hardware" ? "Counted by the CPU" : "Simulated by Valgrind", built
		}' "$work/12.json" "$work/15.json" >"$work/instructions"
	replace docs/ladder.md instructions
}

settings() {
	BUDGET=5s scripts/settings.sh bitmask unrolled colourjoin >"$work/settings"
	echo "Measured $built." >>"$work/settings"
	replace docs/ladder.md settings
}

for part in $parts; do "$part"; done
