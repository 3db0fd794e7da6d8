package gobench

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// maxContenders bounds the processes that share a CPU.
const maxContenders = 32

// A Request says what to compare.
type Request struct {
	Contenders []string // the base first
	Package    string   // a folder or an import path
	paired.Terms
	Layouts   bool // link each build in several layouts
	Alternate bool // never share a CPU
	// Note is given a sentence on each step that takes time.
	Note func(string)
	// Progress is told how far a stage has got.
	Progress func(stage string, done, total int)
}

// A Comparison is what was measured and found.
type Comparison struct {
	terms    paired.Terms
	entrants []*entrant
	matches  []*match // those that were measured
	layouts  int      // 0 if they were not checked
	spent    time.Duration

	warnings []string
	broken   []string // the benchmarks that failed, panicked or hung
}

// Run builds and compares the contenders.
func (r Request) Run(ctx context.Context) (*Comparison, error) {
	contenders, err := r.parse()
	if err != nil {
		return nil, exit.Usage(err)
	}
	folder, err := builds.OpenPackage(ctx, r.Package)
	if err != nil {
		return nil, exit.Usage(err)
	}
	defer folder.Close()
	c := &Comparison{terms: r.Terms}
	c.entrants, err = r.enter(ctx, folder, contenders)
	if err != nil {
		return nil, err
	}
	matches, err := c.pairUp()
	if err != nil || len(matches) == 0 {
		return c, err
	}
	share := r.Budget / time.Duration(len(matches))
	if r.Layouts {
		c.layouts = paired.Rounds(share)
		if err := r.link(ctx, c.entrants, c.layouts); err != nil {
			return nil, err
		}
	}
	for _, e := range c.entrants {
		e.summary = e.build.Summary()
	}
	return c, r.playAll(ctx, c, matches, share)
}

func (r Request) parse() ([]builds.Contender, error) {
	if len(r.Contenders) < 2 || len(r.Contenders) > maxContenders {
		return nil, fmt.Errorf("compare takes a base and 1 to %d other contenders, as in: benchpair compare Decode,rev=HEAD Decode", maxContenders-1)
	}
	var contenders []builds.Contender
	for _, text := range r.Contenders {
		contender, err := builds.Parse(text)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, contender)
	}
	return contenders, nil
}

// rest is what follows the entrant's name in one of its benchmarks. Those with the same rest are paired.
func (e *entrant) rest(f Found) string {
	if e.Subject == All {
		return "/" + f.Name
	}
	return strings.TrimPrefix(f.Name, e.Subject)
}

// pairUp returns a match for each benchmark of the base that another contender has too. It reports the others.
func (c *Comparison) pairUp() ([]*match, error) {
	sidesOf := map[string][]*side{}
	var rests []string
	for i, e := range c.entrants {
		for _, f := range e.found {
			s := &side{Found: f, contender: i, label: f.Name}
			if e.HasSettings() {
				s.label += " (" + e.Name + ")"
			}
			if f.Problem != nil {
				c.report(s)
			}
			if sidesOf[e.rest(f)] == nil {
				rests = append(rests, e.rest(f))
			}
			sidesOf[e.rest(f)] = append(sidesOf[e.rest(f)], s)
		}
	}

	var matches []*match
	lacking := make([][]string, len(c.entrants))
	for _, rest := range rests {
		sides := sidesOf[rest]
		for i := range c.entrants {
			if !slices.ContainsFunc(sides, func(s *side) bool { return s.contender == i }) {
				lacking[i] = append(lacking[i], sides[0].Name)
			}
		}
		sides = slices.DeleteFunc(sides, func(s *side) bool { return s.Problem != nil })
		if len(sides) > 1 && sides[0].contender == 0 {
			matches = append(matches, &match{sides: sides})
		}
	}
	if matches == nil && c.warnings == nil {
		var firsts []string
		for _, e := range c.entrants {
			firsts = append(firsts, e.found[0].Name)
		}
		return nil, exit.Usage(fmt.Errorf("the contenders' benchmarks go on with different names, so none are paired: name one of each, such as %s", strings.Join(firsts, " and ")))
	}
	for i, names := range lacking {
		if names != nil {
			c.warn(fmt.Sprintf("Not compared, because %s has no such benchmark: %s.", c.entrants[i].Name, strings.Join(names, ", ")))
		}
	}
	return matches, nil
}

// report names a benchmark that gets no ratio.
func (c *Comparison) report(s *side) {
	c.warn(s.label + " " + s.Problem.What)
	if !s.Problem.Skips && !slices.Contains(c.broken, s.Name) {
		c.broken = append(c.broken, s.Name)
	}
}

func (c *Comparison) warn(sentences ...string) {
	for _, sentence := range sentences {
		if !slices.Contains(c.warnings, sentence) {
			c.warnings = append(c.warnings, sentence)
		}
	}
}

// playAll gives each match its share of the budget.
func (r Request) playAll(ctx context.Context, c *Comparison, matches []*match, share time.Duration) error {
	method := Together
	if r.Alternate {
		method = Alternating
	} else if !canShareCPU() {
		method = Alternating
		c.warn(cannotPin)
	}
	r.Note(fmt.Sprintf("Comparing for about %s.", spell.FlagDuration(max(r.Budget, (shortestMatch*time.Duration(len(matches))*3/2).Round(time.Second)))))
	start := time.Now()
	for i, m := range matches {
		if len(matches) > 1 {
			r.Note(fmt.Sprintf("%d of %d: %s", i+1, len(matches), m.sides[0].Name))
		}
		for _, s := range m.sides {
			s.Program = c.entrants[s.contender].program
			if r.Layouts {
				s.layouts = c.entrants[s.contender].build.Layouts
			}
		}
		begun := time.Now()
		m.method, m.progress = method, func() {
			const steps = 1000
			r.Progress("compare", i*steps+int(steps*min(time.Since(begun).Seconds()/share.Seconds(), 1)), len(matches)*steps)
		}
		if err := m.play(ctx, share); err != nil {
			return err
		}
		for _, s := range m.broken {
			c.report(s)
		}
		if m.measurement != nil {
			c.warn(m.warnings...)
			c.matches = append(c.matches, m)
		}
	}
	c.spent = time.Since(start)
	return nil
}

const cannotPin = "This system cannot hold a process to one CPU and watch its threads, so the contenders alternated, which is less precise."

// comparisons counts the intervals. Each is widened for their number, or one in twenty would mislead.
func (c *Comparison) comparisons() int {
	count := 0
	for _, m := range c.matches {
		count += len(m.sides) - 1
	}
	return count
}

// An Entry is a benchmark that is built already, and has no sub-benchmarks.
type Entry struct {
	Benchmark
	Label string // names it in a warning
	// KnownSetUp says that the caller itself looks for work that is done only once.
	KnownSetUp bool
}

// Pair compares two entries.
func Pair(ctx context.Context, base, other Entry, terms paired.Terms) (f paired.Finding, warnings []string, err error) {
	m := &match{method: Together, progress: func() {}}
	if !canShareCPU() {
		m.method, m.warnings = Alternating, []string{cannotPin}
	}
	for _, e := range []Entry{base, other} {
		once, err := e.Run(ctx, Options{})
		if err != nil {
			return f, nil, err
		}
		m.sides = append(m.sides, &side{Found: Found{Benchmark: e.Benchmark, Sample: once}, label: e.Label, knownSetUp: e.KnownSetUp})
	}
	if err := m.play(ctx, terms.Budget); err != nil {
		return f, nil, err
	}
	if m.broken != nil {
		return f, nil, m.broken[0].Problem
	}
	return paired.Judge(m.measurement.Ratio(1, paired.Confidence(1)), terms.Precision, terms.Budget), m.warnings, nil
}
