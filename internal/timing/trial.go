package timing

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// A Lineup returns the contenders' runners for a round, and a function that ends them.
type Lineup func(ctx context.Context, round int) (runners []worker.Runner, stop func(), err error)

// Fixed returns the lineup that has the same runners in every round.
func Fixed(runners ...worker.Runner) Lineup {
	return func(context.Context, int) ([]worker.Runner, func(), error) { return runners, func() {}, nil }
}

// A Trial says what to compare. The first contender is the base.
type Trial struct {
	N      int
	Names  []string
	Lineup Lineup
	Budget time.Duration
	Cores  int // that the runners in this process may use; 0 for one
	// Overrun, if set, is told the expected time when even the fewest rounds exceed the budget.
	Overrun func(expected time.Duration)
	// Progress, if set, is called between slices.
	Progress func(spent, expected time.Duration)
}

// An Outcome is what a trial measured. Its operations are counts.
type Outcome struct {
	*paired.Measurement
	Subjects []*Subject
	Method   paired.Method
	Turns    int
	// Covered is the share of the board's units that were run. At 1, the total was checked too.
	Covered float64
}

// Comparison judges each contender against the base.
func (o *Outcome) Comparison(terms paired.Terms) paired.Comparison {
	var sides []paired.Side
	for _, subject := range o.Subjects {
		sides = append(sides, paired.Side{Contender: subject.Name})
	}
	return paired.Comparison{
		Terms: terms, Base: sides[0].Contender, Operation: "a count",
		Results:  o.Results(sides, o.Method, terms.Precision, len(sides)-1),
		Warnings: warnings(o.Subjects, o.Measurement),
	}
}

// warnings says once for each name that it remembers, and then whether rounds were dropped.
func warnings(subjects []*Subject, m *paired.Measurement) (all []paired.Warning) {
	warned := map[string]bool{}
	for _, s := range subjects {
		if s.Remembers != "" && !warned[s.Name] {
			warned[s.Name] = true
			all = append(all, paired.Warning{Kind: paired.Remembers, Name: s.Name, Text: s.Remembers})
		}
	}
	return append(all, m.Warnings()...)
}

// A session is a trial that is under way.
type session struct {
	Trial
	schedule
	subjects []*Subject
	start    time.Time
	turns    int
	runsLeft []int // of a sampled count: the runs that are still to be drawn
}

// Measure runs the trial.
func (t Trial) Measure(ctx context.Context) (*Outcome, error) {
	// With a core to spare, the collector would work for free.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(max(t.Cores, 1)))

	s := &session{Trial: t}
	known := KnownCounts{}
	for _, name := range t.Names {
		s.subjects = append(s.subjects, &Subject{Name: name, N: t.N, Known: known})
	}
	var pilot paired.Measurement
	if err := pilot.Unsuspended(func() error { return s.pilot(ctx) }); err != nil {
		return nil, err
	}
	if s.expected > 2*t.Budget && t.Overrun != nil {
		t.Overrun(s.expected)
	}

	piloting := time.Since(s.start)
	trial := paired.Trial{Rounds: s.rounds, Budget: max(t.Budget-piloting, t.Budget/2, 1), Round: forgettingDropped(s.subjects, s.linedUpRound)}
	m, err := trial.Measure(ctx)
	if err != nil {
		return nil, err
	}
	m.Spent += piloting
	m.Dropped += pilot.Dropped
	outcome := &Outcome{Measurement: m, Subjects: s.subjects, Method: s.method, Turns: s.turns, Covered: 1}
	if split := s.subjects[0].Split; s.method == Sampled {
		outcome.Covered = float64(len(known[split])) / float64(split.Units)
	}
	return outcome, nil
}

// pilot times the contenders roughly, and fixes the schedule.
func (s *session) pilot(ctx context.Context) error {
	const pilotTime = 50 * time.Millisecond
	s.start = time.Now()
	stop, err := s.lineUp(ctx, 0)
	if err != nil {
		return err
	}
	defer stop()
	share := s.Budget / time.Duration(paired.UsualRounds*len(s.subjects))
	for _, subject := range s.subjects {
		if err := subject.Pilot(ctx, min(pilotTime, share/8), share); err != nil {
			return err
		}
	}
	s.schedule = newSchedule(s.subjects, s.Budget)
	for i, subject := range s.subjects {
		subject.laps, subject.parts, subject.calls = 1, s.parts, s.calls[i]
	}
	return nil
}

// lineUp gives the subjects the runners of a round.
func (s *session) lineUp(ctx context.Context, round int) (stop func(), err error) {
	runners, stop, err := s.Lineup(ctx, round)
	if err != nil {
		return nil, err
	}
	for i, subject := range s.subjects {
		subject.Runner = runners[i]
	}
	// An answer to an empty slice shows that a new process has finished starting.
	if err := s.untimedTurn(ctx, worker.Slice{N: s.N}); err != nil {
		stop()
		return nil, err
	}
	return stop, nil
}

func (s *session) linedUpRound(ctx context.Context, index int, end time.Time) (paired.Round, error) {
	stop, err := s.lineUp(ctx, index)
	if err != nil {
		return nil, err
	}
	defer stop()
	return s.round(ctx, end)
}

func (s *session) showProgress() {
	if s.Progress != nil {
		spent := time.Since(s.start)
		s.Progress(spent, max(spent, s.expected, s.Budget))
	}
}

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
