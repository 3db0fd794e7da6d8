package results

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/builds"
)

// maxRuns is more runs than a page can show.
const maxRuns = 1000

// A setup is the conditions under which a sample was taken. Samples from two
// setups are never pooled, as in benchstat.
type setup struct {
	machine    [len(machineKeys)]string
	build      string // "key: value" for each setting, with tabs between them
	pkg, procs string
}

type placedSample struct {
	Sample
	setup
}

// splitRuns makes a set of each setup's samples.
func splitRuns(samples []placedSample) ([]*Set, error) {
	// A package or a GOMAXPROCS matters only if some benchmark has two. Else a
	// user's solver, from a package of its own, would not be compared with the rungs.
	byPackage := repeatsUnder(samples, func(s setup) string { return s.pkg })
	byProcs := repeatsUnder(samples, func(s setup) string { return s.procs })

	var setups []setup
	sets := map[setup]*Set{}
	for _, sample := range samples {
		if !byPackage {
			sample.pkg = ""
		}
		if !byProcs {
			sample.procs = ""
		}
		if sets[sample.setup] == nil {
			if len(setups) == maxRuns {
				return nil, fmt.Errorf("holds more than %d runs, each with its own machine, build or GOMAXPROCS: give fewer", maxRuns)
			}
			setups = append(setups, sample.setup)
			sets[sample.setup] = sample.newSet()
		}
		sets[sample.setup].Samples = append(sets[sample.setup].Samples, sample.Sample)
	}
	common := setups[0].facts()
	for _, s := range setups {
		facts := s.facts()
		common = slices.DeleteFunc(common, func(fact string) bool { return !slices.Contains(facts, fact) })
	}
	var runs []*Set
	for i, s := range setups {
		own := slices.DeleteFunc(s.facts(), func(fact string) bool { return slices.Contains(common, fact) })
		sets[s].Label = strings.Join(own, ", ")
		if len(own) == 0 && len(setups) > 1 {
			sets[s].Label = fmt.Sprint("run ", i+1)
		}
		runs = append(runs, sets[s])
	}
	return runs, nil
}

// repeatsUnder reports whether any benchmark was measured under two values of one condition.
func repeatsUnder(samples []placedSample, condition func(setup) string) bool {
	latest := map[Key]string{}
	for _, sample := range samples {
		if value, seen := latest[sample.Key]; seen && value != condition(sample.setup) {
			return true
		}
		latest[sample.Key] = condition(sample.setup)
	}
	return false
}

func (s setup) newSet() *Set {
	set := new(Set)
	for i, value := range s.machine {
		if value != "" {
			set.Machine = append(set.Machine, builds.Fact{Key: machineKeys[i], Value: value})
		}
	}
	for setting := range strings.SplitSeq(s.build, "\t") {
		if key, value, found := strings.Cut(setting, ": "); found {
			set.Build = append(set.Build, builds.Fact{Key: key, Value: value})
		}
	}
	return set
}

// facts describes a setup in a few words for each condition.
func (s setup) facts() (all []string) {
	set := s.newSet()
	for _, setting := range set.Machine {
		all = append(all, setting.Value)
	}
	for _, setting := range set.Build {
		all = append(all, setting.Key+" "+setting.Value)
	}
	if s.pkg != "" {
		all = append(all, s.pkg)
	}
	if s.procs != "" {
		all = append(all, "GOMAXPROCS="+s.procs)
	}
	return all
}
