package catalogue

import "github.com/nqueens/nqueens/internal/solver/unit"

// A winner is a rung that beats all later winners from some size on. Below
// that size its set-up costs more than its idea saves.
type winner struct {
	rung  *Rung
	fromN int
}

// winsAt leaves an odd board to the other rungs if the scheme is unit.Shapes, which shares nothing there.
func (w winner) winsAt(n int) bool {
	return n >= w.fromN && (w.rung.Scheme != unit.Shapes || n%2 == 0)
}

// Default returns the fastest rung that this machine can run at size n.
func Default(n int) *Rung {
	for _, w := range winners {
		if w.winsAt(n) && w.rung.Available() {
			return w.rung
		}
	}
	return winners[len(winners)-1].rung
}

// StoredScheme is the scheme of a new checkpoint or shard. Work that is stored
// or shared must split the same way on every machine, so only n decides.
func StoredScheme(n int) unit.Scheme {
	if scheme := Default(n).Scheme; scheme == unit.Shapes { // its rung runs on every machine
		return scheme
	}
	return unit.Colours
}

// DefaultFor returns the fastest rung of a scheme that this machine can run at size n, or nil if there is none.
func DefaultFor(scheme unit.Scheme, n int) *Rung {
	for _, r := range preferred {
		if r.Scheme == scheme && r.Available() && n <= r.LargestN() {
			return r
		}
	}
	return nil
}
