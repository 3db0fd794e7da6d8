package timing

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// round measures until the given time, and at least once.
func (s *session) round(ctx context.Context, end time.Time) (paired.Round, error) {
	if s.method == Sampled {
		return s.sampledRound(ctx, end)
	}
	round := make(paired.Round, len(s.subjects))
	for {
		start := time.Now()
		if err := runLaps(ctx, s.subjects, round, func(*Subject) { s.showProgress() }); err != nil {
			return nil, err
		}
		s.turns += s.parts
		// Another lap is run if most of it fits.
		if time.Until(end) < time.Since(start)/2 {
			return round, nil
		}
	}
}

// turn has every contender run the same slice, and adds the costs to a round.
func (s *session) turn(ctx context.Context, slice worker.Slice, round paired.Round) error {
	defer s.showProgress()
	return paired.TakeTurns(slices.Repeat([]int{1}, len(s.subjects)), func(i, _ int) error {
		cost, err := s.subjects[i].run(ctx, slice)
		round[i].Add(cost)
		return err
	})
}

func (s *session) untimedTurn(ctx context.Context, slice worker.Slice) error {
	return s.turn(ctx, slice, make(paired.Round, len(s.subjects)))
}

// sampledRound times the set-up, and then runs of consecutive slices from
// random places. A round that covers a tenth of the units is charged a tenth
// of the set-up, which so keeps the weight that it has in a whole count.
func (s *session) sampledRound(ctx context.Context, end time.Time) (paired.Round, error) {
	round, setUp := make(paired.Round, len(s.subjects)), make(paired.Round, len(s.subjects))
	if err := s.turn(ctx, worker.Slice{N: s.N, Begin: true, Prepare: true}, setUp); err != nil {
		return nil, err
	}
	for round[0].Ops == 0 || time.Now().Before(end) {
		if err := s.timeRun(ctx, s.drawRun()*s.run, round); err != nil {
			return nil, err
		}
	}
	for i := range round {
		round[i].Add(setUp[i].Times(round[i].Ops))
	}
	return round, nil
}

// drawRun returns a random run. None comes twice before all have come once.
func (s *session) drawRun() int {
	if len(s.runsLeft) == 0 {
		s.runsLeft = rand.Perm((s.parts + s.run - 1) / s.run)
	}
	run := s.runsLeft[0]
	s.runsLeft = s.runsLeft[1:]
	return run
}

// timeRun adds to the round one run of slices, starting with the part first.
func (s *session) timeRun(ctx context.Context, first int, round paired.Round) error {
	base := s.subjects[0]
	// A worker keeps set-up from one unit for the next. After the unit before,
	// untimed, the run pays what it would pay in a whole count.
	if from := base.part(first, s.parts).From; from > 0 {
		if err := s.untimedTurn(ctx, worker.Slice{N: s.N, From: from - 1, To: from}); err != nil {
			return err
		}
	}
	for part := first; part < min(first+s.run, s.parts); part++ {
		slice := base.part(part, s.parts)
		slice.Begin = false // the round has its set-up already
		if err := s.turn(ctx, slice, round); err != nil {
			return err
		}
		s.turns++
	}
	return nil
}
