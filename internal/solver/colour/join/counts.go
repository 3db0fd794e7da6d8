package join

// The kernels count a cell in 16 bits, and say when one passes MaxCell. The
// driver then carries all counts over to 32 bits. One call adds at most MaxGain
// to a cell, so nothing has wrapped by then.

const (
	// maxSetTails is the most tails of one stem and partner that have the same column set. Five queens have
	// 120 orders, but some two of their rows are always as far apart as two of their columns, which rules out 12.
	maxSetTails = 108
	// maxLanes is the widest block. Each of its keys may match all those tails, and that must stay within MaxGain.
	maxLanes = 512
	// maxCarried is where a carried count stops, and the product reports it. Below it, two counts and a weight fit 64 bits.
	maxCarried = 1 << 30
)

// counts has the ways to place one colour in some cells. Each is the sum of an item of each list.
type counts struct {
	narrow  []uint16
	carried []uint32 // empty, until the first carry
}

// resize makes the given number of cells. Their narrow counts are whatever an earlier use left.
func (c *counts) resize(cells int) {
	resizeLarge(&c.narrow, cells)
	c.carried = c.carried[:0]
}

// widen makes sure that there is a carried count for each cell.
func (c *counts) widen() {
	if len(c.carried) == 0 {
		resizeLarge(&c.carried, len(c.narrow))
		clear(c.carried)
	}
}

// carry empties the narrow counts into the carried ones.
func (c *counts) carry() {
	c.widen()
	for i, count := range c.narrow {
		c.carried[i] = min(c.carried[i]+uint32(count), maxCarried)
	}
	clear(c.narrow)
}

func (c *counts) at(i int) uint64 {
	if len(c.carried) == 0 {
		return uint64(c.narrow[i])
	}
	return uint64(c.narrow[i]) + uint64(c.carried[i])
}

// set gives a cell any count. It carries only what does not fit 16 bits.
func (c *counts) set(i int, count uint64) {
	c.narrow[i] = uint16(count)
	if high := count &^ 0xffff; high > 0 || len(c.carried) > 0 {
		c.widen()
		c.carried[i] = uint32(min(high, maxCarried))
	}
}

// A view is a rectangle of counts. Cell (i, j) is at first+i*stride+j.
type view struct {
	*counts
	first, stride int
}

// from returns the view that starts at a cell.
func (v view) from(i, j int) view { return view{v.counts, v.index(i, j), v.stride} }

func (v view) index(i, j int) int { return v.first + i*v.stride + j }

// matrix is the narrow counts, for a kernel.
func (v view) matrix() Matrix { return Matrix{v.narrow[v.first:], v.stride} }
