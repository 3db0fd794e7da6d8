package meetsimd

import "github.com/nqueens/nqueens/internal/solver/halfboard"

// The assembly probes in two passes. The first spreads each key: it gives each
// group of the key's bits a 16-bit lane, and makes of it the offset of a row in
// that group's table. The second looks up the rows. This file has their memory.

// An assemblyProbe is a probe kernel, and the number of lanes that it gives each key.
type assemblyProbe struct {
	run   func(block *halfboard.Block, keys []uint64, ranges []halfboard.Range, spread *[3][16]uint16, offsets []uint16) uint64
	lanes int
}

// newProbe gives the assembly of one shape its scratch memory.
func newProbe(shape halfboard.Shape) halfboard.ProbeKernel {
	probe := probes[shape]
	// Either pass may run one step beyond the last probe.
	offsets := make([]uint16, (halfboard.MaxProbes+max(spreadStep, probeStep))*probe.lanes)
	spreads := make([][3][16]uint16, shape.Tables*halfboard.MaxGroup+1)
	for bits := range spreads {
		spreads[bits] = newSpread(halfboard.NewGroups(bits, shape.Tables), probe.lanes)
	}
	return func(block *halfboard.Block, keys []uint64, ranges []halfboard.Range, groups *halfboard.Groups) uint64 {
		return probe.run(block, keys, ranges, &spreads[groups.Bits], offsets)
	}
}

// newSpread returns the three vectors with which the assembly turns keys into the
// offsets of rows. For each lane they say which two bytes of a key it takes, which
// power of two moves its group's bits to the top, and which bits form the offset.
func newSpread(groups halfboard.Groups, lanes int) [3][16]uint16 {
	const rowBytes = halfboard.RowKeys / 8
	var bytes, scale, mask [16]uint16
	for t := range int(groups.Tables) {
		first := int(groups.First[t])
		for lane := t; lane < len(bytes); lane += lanes {
			// Byte shuffles stay within half a vector, where there are two keys.
			key := lane / lanes % 2
			low := uint16(8*key + first/8)
			bytes[lane] = low | (low+1)<<8
			scale[lane] = 1 << (16 - halfboard.MaxGroup - first%8)
			mask[lane] = (1<<groups.Size[t] - 1) * rowBytes
		}
	}
	return [3][16]uint16{bytes, scale, mask}
}
