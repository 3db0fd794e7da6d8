package paired

// A Gate turns findings into an exit status, for CI. The zero value passes everything.
type Gate struct {
	Time        bool    // whether it judges time
	Allowed     float64 // the share of time that a contender may take beyond the base's
	Allocations bool    // whether it judges allocations
}

func (g Gate) isSet() bool { return g.Time || g.Allocations }

// A Standing is what a gate makes of one finding's time.
type Standing int

// The standings.
const (
	Passes Standing = iota
	TooSlow
	Open // the interval reaches to both sides of the limit
)

// Judge holds a finding's time against the limit.
//
// One failure fails the whole gate, so each of many results is a chance of a false alarm, and a failure
// needs the widened interval. To pass, every result must pass, and more of them only make that harder.
func (g Gate) Judge(f Finding) Standing {
	least := 1 / (1 + g.Allowed) // the least ratio that passes
	switch {
	case !g.Time || f.Verdict == New:
		return Passes
	case f.High < least:
		return TooSlow
	case f.Alone.Low >= least:
		return Passes
	}
	return Open // a NaN too
}
