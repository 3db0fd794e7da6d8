package contracts

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/nqueens/nqueens/internal/solver/colour/join"
	"github.com/nqueens/nqueens/variants/colourjoin"
)

// sound are the Go kernels.
var sound = *colourjoin.Rung.Kernels

func faultOf(t *testing.T, k *join.Kernels, name string) error {
	t.Helper()
	checks := allChecks()
	i := slices.IndexFunc(checks, func(kernel check) bool { return kernel.name == name })
	if i < 0 {
		t.Fatalf("there is no check of %s", name)
	}
	return checks[i].run(&checker{Kernels: k, words: k.Lanes / 64, mustNotAllocate: true})
}

// at reaches any index, as assembly can.
func at[T any](items []T, index int) *T {
	var item T
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(items)), index*int(unsafe.Sizeof(item))))
}

func allButLast[T any](items []T) []T { return items[:max(len(items)-1, 0)] }

var escaped []uint64

// Each planted fault is a sound kernel with one mistake.
var planted = []struct {
	kernel, mistake, report string
	plant                   func(k *join.Kernels)
}{
	{"Sieve", "drops the last key", "it returns", func(k *join.Kernels) {
		k.Sieve = func(dst, keys []uint64, need uint64) int { return sound.Sieve(dst, allButLast(keys), need) }
	}},
	{"Sieve", "writes a key too far beyond its results", "what follows the spare keys", func(k *join.Kernels) {
		k.Sieve = func(dst, keys []uint64, need uint64) int {
			dst[len(dst)-1] = 0
			return sound.Sieve(dst, keys, need)
		}
	}},
	{"Sieve", "changes its keys", "it changes keys", func(k *join.Kernels) {
		k.Sieve = func(dst, keys []uint64, need uint64) int {
			defer clear(keys)
			return sound.Sieve(dst, keys, need)
		}
	}},
	{"Sieve", "allocates", "it allocates", func(k *join.Kernels) {
		k.Sieve = func(dst, keys []uint64, need uint64) int {
			escaped = make([]uint64, 8)
			return sound.Sieve(dst, keys, need)
		}
	}},
	{"SieveOctets", "does not pad", "it returns", func(k *join.Kernels) { k.SieveOctets = sound.Sieve }},
	{"Slice", "writes past the end", "past the end of masks", func(k *join.Kernels) {
		k.Slice = func(masks, keys []uint64) {
			sound.Slice(masks, keys)
			*at(masks, len(masks)) = 0
		}
	}},
	{"Slice", "stops at 48 masks", "56 masks", func(k *join.Kernels) {
		k.Slice = func(masks, keys []uint64) { sound.Slice(masks[:min(len(masks), 48*k.Lanes/64)], keys) }
	}},
	{"Combine", "writes before the start", "before the start of dst", func(k *join.Kernels) {
		k.Combine = func(dst, src []uint64, pairs []join.Pair) {
			sound.Combine(dst, src, pairs)
			*at(dst, -1) = 0
		}
	}},
	{"Combine", "goes backwards", "earlier results", func(k *join.Kernels) {
		k.Combine = func(dst, src []uint64, pairs []join.Pair) {
			for i := range slices.Backward(pairs) {
				sound.Combine(dst[i*k.Lanes/64:], src, pairs[i:i+1])
			}
		}
	}},
	{"Tally", "drops the last group", "tile[", func(k *join.Kernels) {
		k.Tally = func(tile []uint64, table *join.Table, groups []join.Group) {
			sound.Tally(tile, table, allButLast(groups))
		}
	}},
	{"Tally", "keeps only seven bits of a sum", "full masks", func(k *join.Kernels) {
		k.Tally = func(tile []uint64, table *join.Table, groups []join.Group) {
			sound.Tally(tile, table, groups)
			for i := range tile {
				tile[i] &^= 0x80
			}
		}
	}},
	{"Drain", "drops the last octet", "matrix[", func(k *join.Kernels) {
		shorter := new(join.Route)
		k.Drain = func(matrix []uint16, starts []uint32, tile []uint64, route *join.Route) bool {
			shorter.Places = allButLast(route.Places)
			return sound.Drain(matrix, starts, tile, shorter)
		}
	}},
	{"Drain", "misses an overflow", "ok = true", func(k *join.Kernels) {
		k.Drain = func(matrix []uint16, starts []uint32, tile []uint64, route *join.Route) bool {
			sound.Drain(matrix, starts, tile, route)
			return true
		}
	}},
	{"Match", "lists its hits backwards", "hits[", func(k *join.Kernels) {
		k.Match = func(words *join.Words, hits []uint16, table *join.Table, probes []join.Probe) int {
			count := sound.Match(words, hits, table, probes)
			slices.Reverse(hits[:count])
			return count
		}
	}},
	{"Record", "drops the last hit", "matrix[", func(k *join.Kernels) {
		k.Record = func(matrix []uint16, words *join.Words, hits []uint16, probes []join.Probe, keys []uint64) bool {
			return sound.Record(matrix, words, allButLast(hits), probes, keys)
		}
	}},
	{"Record", "looks for an overflow only at the end", "one cell", func(k *join.Kernels) {
		k.Record = func(matrix []uint16, words *join.Words, hits []uint16, probes []join.Probe, keys []uint64) bool {
			sound.Record(matrix, words, hits, probes, keys)
			return len(matrix) == 0 || slices.Max(matrix) <= join.MaxCell
		}
	}},
	{"Turn", "drops the last column", "dst[", func(k *join.Kernels) {
		k.Turn = func(dst, src *join.Matrix, rows, cols int) { sound.Turn(dst, src, rows, cols-1) }
	}},
	{"Dot", "adds in 32 bits", "it returns", func(k *join.Kernels) {
		k.Dot = func(a, b *join.Matrix, rows int, weights []uint16) uint64 {
			return uint64(uint32(sound.Dot(a, b, rows, weights)))
		}
	}},
	{"Dot", "takes a row too many", "it panics", func(k *join.Kernels) {
		k.Dot = func(a, b *join.Matrix, rows int, weights []uint16) uint64 { return sound.Dot(a, b, rows+1, weights) }
	}},
}

func TestPlantedFaultsAreCaught(t *testing.T) {
	untried := allChecks()
	for _, p := range planted {
		k := sound
		p.plant(&k)
		if err := faultOf(t, &k, p.kernel); err == nil || !strings.Contains(err.Error(), p.report) {
			t.Errorf("a %s that %s: got %v, want a report with %q", p.kernel, p.mistake, err, p.report)
		}
		untried = slices.DeleteFunc(untried, func(kernel check) bool { return kernel.name == p.kernel })
	}
	for _, kernel := range untried {
		t.Errorf("no fault is planted in %s", kernel.name)
	}
}

func TestAReadPastTheEndIsCaught(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("only Unix systems have a fence that cannot be read")
	}
	k := sound
	k.Sieve = func(dst, keys []uint64, need uint64) int {
		dst[0] = *at(keys, len(keys))
		return sound.Sieve(dst, keys, need)
	}
	if err := faultOf(t, &k, "Sieve"); err == nil || !strings.Contains(err.Error(), "past the end of keys") {
		t.Errorf("got %v, want a report of a read past the keys", err)
	}
}
