package halfboard

// Kernels are the hot loops. The meet rung has them in Go, and meetsimd in assembly.
type Kernels struct {
	Pair  PairKernel
	Slice SliceKernel
	// NewProbe returns a probe kernel of one of the Shapes, for one worker. So it may own scratch memory.
	NewProbe func(Shape) ProbeKernel
	Padding  Padding
}

// Padding is the capacity, in keys, that kernels need beyond the length of each
// list. Kernels that take several keys at a time run past the last.
type Padding struct {
	Pair int // for the lists that a PairKernel reads and writes
	Join int // for those that a SliceKernel and a ProbeKernel read
}

// Placements holds the keys of a quadrant's placements, in a list for each set of rows.
type Placements struct {
	Keys    []uint64
	Start   []uint32 // list i is Keys[Start[i]:Start[i+1]]
	longest int      // the length of the longest list
}

// A Share is one way to share a half's rows between its quadrants, as the
// number of a list in each. The quadrant with fewer queens has the shorter lists.
type Share struct{ Few, Many uint16 }

// A PairKernel pairs each key of one list with each of the other, for every
// share. If the two have no bit in common, with each other or with avoid, it
// stores their union with add, in any order. It returns the number stored.
// dst has room for all pairs, and the padding.
type PairKernel func(dst []uint64, few, many *Placements, shares []Share, add, avoid uint64) int

const (
	// RowKeys is the number of keys in a row of a table, a bit for each.
	RowKeys = 256
	// MaxGroup is the most diagonals that one table covers.
	MaxGroup = 9
	// MaxTables and MaxPlanes bound a Shape.
	MaxTables, MaxPlanes = 5, 2
	// MaxProbes is the most probes in one call of a ProbeKernel.
	MaxProbes = 1024
	// ZeroRow follows the rows that a group can fill, and stays empty. A kernel may use it for a probe that fits no key.
	ZeroRow = 1 << MaxGroup
	// tableRows is no power of two. If it were, the first rows of all tables would compete for one part of the cache.
	tableRows = ZeroRow + 64
)

// A Shape is a specialisation of the probe kernel.
type Shape struct {
	Tables int // more tables are quicker to fill and slower to probe
	Planes int // the block's width, in rows of RowKeys
}

// A Row has a bit for each key of a plane. The kernels choose the order of the bits.
type Row [RowKeys / 64]uint64

// A Plane is up to 256 keys in bit-sliced form: each Row has one bit for each key.
// Read the number x as a set of the diagonals in a table's group. Row x of that
// table marks the keys that hold none of them. So the keys that fit a probe are
// the AND of one row from each table.
type Plane struct {
	Tables [MaxTables][tableRows]Row
	// Holders is what the tables are made from: row d marks the keys that hold diagonal d.
	Holders [64]Row
}

// Groups says how the low bits of a key are shared among the tables.
type Groups struct {
	Tables, Bits uint32
	First, Size  [MaxTables]uint32 // each table's lowest bit and number of bits
}

// NewGroups shares the given number of bits evenly among the tables.
func NewGroups(bits, tables int) Groups {
	g := Groups{Tables: uint32(tables), Bits: uint32(bits)}
	first := 0
	for t := range tables {
		size := (bits + t) / tables
		g.First[t], g.Size[t] = uint32(first), uint32(size)
		first += size
	}
	return g
}

// A Block is the keys that a probe meets at once. It is large enough for the
// allocator to start it on a page, so no row straddles two cache lines.
type Block struct{ Planes [MaxPlanes]Plane }

// A SliceKernel fills a plane from keys, of which there are at most RowKeys.
type SliceKernel func(plane *Plane, keys []uint64, groups *Groups)

// A Range is the keys From to To-1 of a list. It is not empty.
type Range struct{ From, To uint32 }

// A ProbeKernel counts the pairs of a key in the block and a key in the ranges
// that share no bit of the groups. The ranges hold at most MaxProbes keys in
// all, and groups comes from NewGroups, with the tables of the kernel's shape.
type ProbeKernel func(block *Block, keys []uint64, ranges []Range, groups *Groups) uint64
