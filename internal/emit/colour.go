package emit

import "strings"

// ColourStub returns the Go view of a kernel that package join describes, by
// the name of its Go twin. Every instruction set gives its kernels these names.
func ColourStub(twin string) Stub {
	kind := strings.TrimSuffix(twin, "Octets")
	signature := map[string]string{
		"sieve":   "(dst, keys []uint64, need uint64) int",
		"slice":   "(masks, keys []uint64)",
		"combine": "(dst, src []uint64, pairs []join.Pair)",
		"tally":   "(tile []uint64, table *join.Table, groups []join.Group)",
		"drain":   "(matrix []uint16, starts []uint32, tile []uint64, route *join.Route) bool",
		"match":   "(words *join.Words, hits []uint16, table *join.Table, probes []join.Probe) int",
		"record":  "(matrix []uint16, words *join.Words, hits []uint16, probes []join.Probe, keys []uint64) bool",
		"turn":    "(dst, src *join.Matrix, rows, cols int)",
		"dot":     "(a, b *join.Matrix, rows int, weights []uint16) uint64",
	}[kind]
	return Stub{Name: twin + "Vector", Comment: "is a join." + strings.ToUpper(kind[:1]) + kind[1:] + "Kernel.", Signature: signature}
}
