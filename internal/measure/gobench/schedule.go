package gobench

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// A schedule spends one budget on several matches. It first screens each with a short measurement, and then
// gives the rest of the time to those that are still open. They are judged by fresh samples alone, because the
// first ones chose them. That is a second chance of a false alarm, so every interval is widened for two.
type schedule struct {
	paired.Terms
	benchtime time.Duration
	matches   []*match
	note      func(string)
	progress  func(stage string, done, total int)

	start    time.Time
	expected time.Duration
}

// screenShare is the part of the budget that all matches share equally.
const screenShare = 0.55

// defaultBudget grows with the matches. Each gets a long sample of every side, and more time again for short ones.
// That is a little less than go test takes with -count 3, and a gate that is settled early leaves the rest unspent.
func defaultBudget(matches []*match, benchtime time.Duration) time.Duration {
	var sum time.Duration
	for _, m := range matches {
		sum += time.Duration(len(m.sides)) * (benchtime*6/5 + 2800*time.Millisecond)
	}
	return max(sum, paired.DefaultBudget)
}

// run plays the matches. After an interrupt, those that had finished keep their measurements.
func (s *schedule) run(ctx context.Context) error {
	s.start = time.Now()
	for _, m := range s.matches {
		m.benchtime, m.progress = s.benchtime, s.showProgress
	}
	screening := s.Budget
	if len(s.matches) > 1 {
		screening = time.Duration(screenShare * float64(s.Budget))
	}
	if err := s.announce(ctx, screening); err != nil {
		return err
	}
	for i, m := range s.matches {
		left := time.Until(s.start.Add(screening))
		if err := m.play(ctx, left/time.Duration(len(s.matches)-i)); err != nil {
			return err
		}
	}
	if len(s.matches) == 1 {
		return nil
	}
	return s.settleOpen(ctx, screening/time.Duration(len(s.matches)))
}

// announce says how long the matches will take, which may be more than a small budget. A few pilots stand for all.
func (s *schedule) announce(ctx context.Context, screening time.Duration) error {
	const few = 5
	s.expected = s.Budget
	piloted := min(few, len(s.matches))
	var least float64
	for i := range piloted {
		m := s.matches[i*len(s.matches)/piloted]
		if err := m.prepare(ctx); err != nil {
			return err
		}
		least += m.leastSeconds()
	}
	floor := (time.Since(s.start) + time.Duration(least*float64(time.Second))) * time.Duration(len(s.matches)) / time.Duration(piloted)
	s.expected = max(floor, (screening+s.Budget)/2)

	what, why := "", ""
	if len(s.matches) > 1 {
		what = fmt.Sprintf(" %d benchmarks", len(s.matches))
	}
	if floor > s.Budget*3/2 {
		why = " That is over the budget, because each side needs a sample of --benchtime and a few more."
	}
	s.note(fmt.Sprintf("Comparing%s for about %s.%s", what, spell.FlagDuration(max(s.expected.Round(time.Second), time.Second)), why))
	return nil
}

func (s *schedule) showProgress() {
	const steps = 1000
	s.progress("compare", int(steps*min(time.Since(s.start).Seconds()/s.expected.Seconds(), 1)), steps)
}

// settleOpen measures open matches again, the slowest first, for as long as each can get more short rounds than its screening had.
// They share the time that is left in proportion to their doubts.
func (s *schedule) settleOpen(ctx context.Context, screened time.Duration) error {
	const mostScreenings = 10 // that one match's share may be worth
	open := slices.DeleteFunc(slices.Clone(s.matches), func(m *match) bool { return !s.isOpen(m) })
	slices.SortStableFunc(open, func(a, b *match) int { return cmp.Compare(s.slowest(a).Ratio, s.slowest(b).Ratio) })
	least := screened / 2 // most of a screening went into its long round
	for i, m := range open {
		left := time.Until(s.start.Add(s.Budget))
		if left < least {
			break
		}
		var allDoubts float64
		for _, waiting := range open[i:] {
			allDoubts += s.doubt(waiting)
		}
		share := time.Duration(float64(left) * s.doubt(m) / allDoubts)
		// A narrow interval needs little more, however much time is left.
		enough := time.Duration(float64(screened) * min(max(s.doubt(m)/s.aim(), 1), mostScreenings))
		if err := m.play(ctx, max(min(share, enough), least)); err != nil {
			return err
		}
	}
	return nil
}

// doubt is the width of the interval that has to settle a match. A loss needs the widened one to fail a gate.
func (s *schedule) doubt(m *match) float64 {
	const least = 1e-6 // a match that is open only for its allocations may have no spread in its times
	f := s.slowest(m)
	if f.Ratio*(1+s.aim()) > 1 {
		f.Interval = f.Alone
	}
	return max(math.Log(f.High/f.Low), least)
}

// aim is the difference that the open matches must be told from.
func (s *schedule) aim() float64 { return max(s.Gate.Allowed, s.Precision) }

// findings returns a finding for each side of a match but the base.
func (s *schedule) findings(m *match) (all []paired.Finding) {
	for side := 1; side < len(m.sides) && m.measurement != nil; side++ {
		all = append(all, m.measurement.Judge(s.chances(), side, s.Precision))
	}
	return all
}

// chances counts the intervals that could each give a false alarm.
func (s *schedule) chances() (count int) {
	for _, m := range s.matches {
		count += len(m.sides) - 1
	}
	if len(s.matches) > 1 {
		return 2 * count
	}
	return count
}

// isOpen aims at the gate's limit if there is one, and else at the precision.
func (s *schedule) isOpen(m *match) bool {
	return slices.ContainsFunc(s.findings(m), func(f paired.Finding) bool {
		if s.Gate != (paired.Gate{}) {
			return s.Gate.Judge(f) == paired.Open
		}
		return f.Verdict == paired.Unresolved
	})
}

func (s *schedule) slowest(m *match) paired.Finding {
	return slices.MinFunc(s.findings(m), func(a, b paired.Finding) int { return cmp.Compare(a.Ratio, b.Ratio) })
}
