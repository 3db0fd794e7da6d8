package paired

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/internal/measure/worker"
)

// round measures until the given time, and at least once.
func (s *session) round(ctx context.Context, end time.Time) (Round, error) {
	if s.method == Sampled {
		return s.sampledRound(ctx, end)
	}
	round := Round{Seconds: make([]float64, len(s.subjects))}
	for {
		start := time.Now()
		lap, err := s.lap(ctx)
		if err != nil {
			return round, err
		}
		round.Laps = append(round.Laps, lap)
		round.Counts++
		for _, turn := range lap {
			round.add(turn, 1)
		}
		// Another lap is run if most of it fits.
		if time.Until(end) < time.Since(start)/2 {
			return round, nil
		}
	}
}

func (r *Round) add(turn []float64, weight float64) {
	for i, seconds := range turn {
		r.Seconds[i] += weight * seconds
	}
}

// lap has every contender count the board from its set-up to its last unit.
func (s *session) lap(ctx context.Context) (Lap, error) {
	var lap Lap
	for part := range s.parts {
		turn, err := s.turn(ctx, func(i int) worker.Slice {
			if s.parts == 1 {
				return worker.Slice{N: s.N, Calls: s.calls[i]}
			}
			return s.subjects[i].Part(part, s.parts)
		})
		if err != nil {
			return nil, err
		}
		lap = append(lap, turn)
		s.turns++
	}
	return lap, nil
}

// sampledRound times the set-up, and then runs of consecutive slices from
// random places. A round that covers a tenth of the units is charged a tenth
// of the set-up, which so keeps the weight that it has in a whole count.
func (s *session) sampledRound(ctx context.Context, end time.Time) (Round, error) {
	round := Round{Seconds: make([]float64, len(s.subjects))}
	setUp, err := s.turn(ctx, forAll(worker.Slice{N: s.N, Begin: true, Prepare: true}))
	if err != nil {
		return round, err
	}
	for round.Counts == 0 || time.Now().Before(end) {
		if err := s.timeRun(ctx, s.drawRun()*s.run, &round); err != nil {
			return round, err
		}
	}
	round.add(setUp, round.Counts)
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
func (s *session) timeRun(ctx context.Context, first int, round *Round) error {
	base := s.subjects[0]
	// A worker keeps set-up from one unit for the next. After the unit before,
	// untimed, the run pays what it would pay in a whole count.
	if from := base.Part(first, s.parts).From; from > 0 {
		if _, err := s.turn(ctx, forAll(worker.Slice{N: s.N, From: from - 1, To: from})); err != nil {
			return err
		}
	}
	for part := first; part < min(first+s.run, s.parts); part++ {
		slice := base.Part(part, s.parts)
		slice.Begin = false // the round has its set-up already
		turn, err := s.turn(ctx, forAll(slice))
		if err != nil {
			return err
		}
		round.add(turn, 1)
		round.Counts += float64(slice.To-slice.From) / float64(base.Split.Units)
		s.turns++
	}
	return nil
}

func forAll(slice worker.Slice) func(int) worker.Slice {
	return func(int) worker.Slice { return slice }
}
