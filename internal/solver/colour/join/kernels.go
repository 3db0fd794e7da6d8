package join

// Kernels are the hot loops, in Go or in one instruction set, and what they need of the driver.
type Kernels struct {
	// Lanes is the width of a block, a multiple of 128 up to 512.
	Lanes int
	// CellStep is the number of cells that Turn and Dot take at a time.
	// The driver pads both sides of a matrix to a multiple of it.
	CellStep int
	// SpareHits is the room that Match and Record need beyond their hits.
	SpareHits int
	// Window is what Drain can take in one pass. It is zero if Drain needs no passes.
	Window Window

	Sieve       SieveKernel
	SieveOctets SieveKernel
	Slice       SliceKernel
	Combine     CombineKernel
	Tally       TallyKernel
	Drain       DrainKernel
	Match       MatchKernel
	Record      RecordKernel
	Turn        TurnKernel
	Dot         DotKernel
}

// words is the length of a mask: a bit for each key of a block.
func (k *Kernels) words() int { return k.Lanes / 64 }

// A key is a placement on the lead's rows, as a bit for each diagonal that it leaves open. Its
// top bits hold the place of its column set within its strip. The key 0 leaves
// nothing open, so it serves as padding.
const (
	// PlaceShift is where those top bits start. Only N=29 and 30 have more diagonals; see lattice.spill.
	PlaceShift = 54
	// MaxPlaces is the number of places that they tell apart.
	MaxPlaces = 1 << (64 - PlaceShift)
	// OctetKeys is the length of an octet: keys of one place, and then any padding.
	OctetKeys = 8
	// SpareKeys is how far a SieveKernel may write beyond its results.
	SpareKeys = OctetKeys
)

// A SieveKernel copies to dst, in order, the keys that have all the bits of
// need, which is not 0. It returns the length that it filled. dst has room for
// all keys and SpareKeys more. Kernels.SieveOctets takes whole octets, and pads
// the keys of each place that stay to whole octets again.
type SieveKernel func(dst, keys []uint64, need uint64) int

// A SliceKernel turns Lanes keys into a mask for each of their lowest bits, until
// masks is full. It has room for 8, 16... or 56 of them.
type SliceKernel func(masks, keys []uint64)

// A Table holds masks. Bit i of a mask says whether key i leaves one square
// open, or several. A mask is named by the index of its first word. Any uint16
// names a mask that lies inside the array, so Go checks no bounds.
type Table [1<<16 + 16]uint64

// A Pair names two masks.
type Pair struct{ A, B uint16 }

// A CombineKernel writes the AND of each pair of masks of src to dst, one after
// another. The two may overlap, so that a pair names the result of an earlier one.
type CombineKernel func(dst, src []uint64, pairs []Pair)

const (
	// GroupProbes is the number of probes in a group. All have the same column set.
	GroupProbes = 2
	// MaxRowGroups is the most groups that name one row of the tile. A probe
	// adds at most 8 to a byte, so what they add together fits the byte.
	MaxRowGroups = 255 / OctetKeys / GroupProbes
)

// A Group is some probes for tallying.
type Group struct {
	Row    uint16 // of the tile, as the index of its first word
	Probes [GroupProbes]Pair
}

// A TallyKernel ANDs the masks of each probe, and counts the bits in each byte of
// the result. It adds those counts, a word at a time, to a running sum that
// starts at 0, and stores the sum in the tile after each group. So a row of the
// tile, less the row before it, has the counts of the groups that name it.
type TallyKernel func(tile []uint64, table *Table, groups []Group)

const (
	// MaxCell is the largest count that a kernel finds in a matrix. With weights
	// of at most MaxWeight, a weighted count still fits 15 bits.
	MaxCell, MaxWeight = 1<<13 - 1, 4
	// MaxGain is the most that the driver lets one call add to a cell. So a
	// kernel that reports a count above MaxCell still leaves every count exact.
	MaxGain = 1<<16 - 1 - MaxCell
)

// A DrainKernel takes each row of the tile less the row before it, and adds each
// octet's byte to matrix[starts[row]+place]. starts is not empty, and the matrix
// reaches MaxPlaces beyond any cell. It reports whether no count passed MaxCell.
type DrainKernel func(matrix []uint16, starts []uint32, tile []uint64, route *Route) (ok bool)

// A Probe is a partner's placement, for matching: the two masks whose AND marks
// the keys that fit it, and where its column set's counts start in the matrix.
type Probe struct {
	Pair
	Start uint32
}

// MatchWords is the most words that one call of a MatchKernel writes.
const MatchWords = 1024

// Words holds the results of some probes, one mask after another.
type Words [MatchWords]uint64

// A MatchKernel writes the AND of each probe's masks to words. It lists in hits
// the indices of the words that are not 0, in order, and returns their number.
type MatchKernel func(words *Words, hits []uint16, table *Table, probes []Probe) int

// A RecordKernel adds 1 to the matrix for each bit of the words that hits
// lists, at the probe's Start plus the place in that bit's key. It may change
// words and hits. It reports whether no count passed MaxCell.
type RecordKernel func(matrix []uint16, words *Words, hits []uint16, probes []Probe, keys []uint64) (ok bool)

// A Matrix has a count for each cell. Cell (i, j) is Counts[i*Stride+j].
type Matrix struct {
	Counts []uint16
	Stride int
}

// A TurnKernel transposes the first rows and cols of src into dst. Both are multiples of CellStep, and not 0.
type TurnKernel func(dst, src *Matrix, rows, cols int)

// A DotKernel returns the sum of a(i, j) * b(i, j) * weights[j] over the first
// rows. len(weights) is a multiple of CellStep, and neither is 0. With counts of
// at most MaxCell, two such products fit 31 bits; kernels add them up in 64.
type DotKernel func(a, b *Matrix, rows int, weights []uint16) uint64
