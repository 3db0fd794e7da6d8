package long

import (
	"math"
	"math/big"

	"github.com/aclements/go-moremath/stats"

	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// The fewest draws that give an interval. Their counts are skewed, and with
// fewer the mean is too far from normal for Student's t.
const MinUnits, MinPieces = 30, 100

// A Projection is what a sample says about the number of solutions.
type Projection struct {
	About     *big.Int // nil if nothing was drawn
	Low, High *big.Int // bound it with 95% confidence; nil if the sample is too small
	AtLeast   *big.Int // the sum of the units that ran whole, if the projection rests on them
	Exact     bool     // every unit ran whole
}

// RulesOut reports whether a total lies too far from the estimate of so many draws for bad luck.
// Five times the interval's margin is some ten standard errors. A small sample may miss all
// of the few large units, and so be both too low and too sure: it gets more room.
func (p Projection) RulesOut(total *big.Int, draws int) bool {
	if p.High == nil {
		return false
	}
	margins := big.NewInt(5)
	if draws < 100 {
		margins = big.NewInt(15)
	}
	limit := new(big.Int).Sub(p.High, p.About)
	return new(big.Int).Sub(total, p.About).CmpAbs(limit.Mul(limit, margins)) > 0
}

// countFromUnits scales a sample, drawn without replacement, up to all units.
func countFromUnits(draws []unitDraw, units int) Projection {
	sum := new(big.Int)
	var totals []float64
	whole := true
	for _, d := range draws {
		sum.Add(sum, new(big.Int).SetUint64(d.Count))
		totals = append(totals, float64(d.Count)*float64(units))
		whole = whole && !d.Part
	}
	if !whole {
		return countFrom(totals, MinUnits, 1)
	}
	if len(draws) == units {
		return Projection{About: sum, Low: sum, High: sum, AtLeast: sum, Exact: true}
	}
	// Only the units that were left out are uncertain.
	c := countFrom(totals, MinUnits, 1-float64(len(draws))/float64(units))
	c.AtLeast = sum
	if c.Low != nil && c.Low.Cmp(c.AtLeast) < 0 {
		c.Low = c.AtLeast
	}
	return c
}

func countFromPieces(totals []float64) Projection { return countFrom(totals, MinPieces, 1) }

// countFrom averages estimates of the total. unseen is the share of the board that they leave uncertain.
func countFrom(totals []float64, fewest int, unseen float64) Projection {
	if len(totals) == 0 {
		return Projection{}
	}
	mean, low, _ := stats.MeanCI(totals, 0.95)
	c := Projection{About: wholeNumber(mean)}
	if margin := (mean - low) * math.Sqrt(unseen); len(totals) >= fewest && margin > 0 {
		c.Low, c.High = wholeNumber(max(mean-margin, 0)), wholeNumber(math.Ceil(mean+margin))
	}
	return c
}

func wholeNumber(x float64) *big.Int {
	whole, _ := big.NewFloat(x).Int(nil)
	return whole
}

// A CoreTime is what a count takes on some cluster.
type CoreTime struct {
	CoreSeconds float64
	SetUps      int // how often its workers set up a span of neighbouring units
}

// A startUp is the seconds that a process takes to split a board, and to do the plan's Prepare.
type startUp struct{ split, prepare float64 }

// forShards returns what all shards spend on starting. Each prepares only the parts that its units need.
func (s startUp) forShards(shards int, plan unit.Plan) float64 {
	unitsEach := float64(plan.Units) / float64(shards)
	chanceUnneeded := math.Pow(1-1/float64(max(plan.PreparedParts, 1)), unitsEach)
	return float64(shards) * (s.split + s.prepare*(1-chanceUnneeded))
}

// costOn scales the times of a sample up to all units. A unit bears its share of the set-ups of its span.
func costOn(cluster counting.Cluster, plan unit.Plan, draws []unitDraw, start startUp) CoreTime {
	cost := CoreTime{CoreSeconds: start.forShards(cluster.Shards, plan)}
	var setUps map[unit.Span]int
	for _, d := range draws {
		seconds := d.Seconds
		if d.SetUpSeconds > 0 {
			if setUps == nil {
				setUps = cluster.SetUps(plan)
			}
			span := plan.Neighbours(d.index)
			seconds += d.SetUpSeconds * float64(setUps[span]) / float64(span.Len())
		}
		cost.CoreSeconds += seconds * float64(plan.Units) / float64(len(draws))
	}
	for _, times := range setUps {
		cost.SetUps += times
	}
	return cost
}
