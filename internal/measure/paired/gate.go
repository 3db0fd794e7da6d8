package paired

// A Gate turns findings into an exit status, for CI. The zero value passes everything.
type Gate struct {
	Time        bool    // whether it judges time
	Allowed     float64 // the share of time that a contender may take beyond the base's
	Allocations bool    // whether it judges allocations
}

func (g Gate) isSet() bool { return g.Time || g.Allocations }

// A Standing is what a gate makes of a finding. A greater one is worse.
type Standing int

// The standings.
const (
	Passes Standing = iota
	Open            // the interval reaches to both sides of the limit
	Fails
)

// Judge holds a finding against all that the gate judges.
func (g Gate) Judge(f Finding) Standing { return max(g.judgeTime(f), g.judgeAllocations(f)) }

func (g Gate) judgeAllocations(f Finding) Standing {
	if !g.Allocations {
		return Passes
	}
	return f.Allocations
}

// judgeTime holds a finding's time against the limit.
//
// One failure fails the whole gate, so each of many results is a chance of a false alarm, and a failure
// needs the widened interval. To pass, every result must pass, and more of them only make that harder.
func (g Gate) judgeTime(f Finding) Standing {
	least := 1 / (1 + g.Allowed) // the least ratio that passes
	switch {
	case !g.Time || f.Verdict == New:
		return Passes
	case f.High < least:
		return Fails
	case f.Alone.Low >= least:
		return Passes
	}
	return Open // a NaN too
}
