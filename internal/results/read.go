package results

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

const (
	wantedNames = "report reads names such as BenchmarkCount/variant=NAME/n=12, and go tool benchstat reads any"
	howToWrite  = "write one with nqueens bench --out FILE"
)

// machineKeys are the settings that describe a machine. Log lines often look like other settings.
var machineKeys = [...]string{"cpu", "goos", "goarch", "go"}

// A File is what a file of results holds.
type File struct {
	// Runs has a set for each machine, build or GOMAXPROCS. Most files have one.
	Runs []*Set
	// Damaged has the numbers of the lines that were left out because they are cut short or damaged.
	Damaged []int
	// Foreign has a name for each line that was left out because it is of another benchmark.
	Foreign []string
	// Failed says that go test reported a failure.
	Failed bool
}

// StandardInput is the path that stands for standard input.
const StandardInput = "-"

const maxFileSize = 32 << 20

// signalDelay is ample time for a signal that has been sent to reach its handler.
const signalDelay = 100 * time.Millisecond

// Name is what messages call the file at path.
func Name(path string) string {
	if path == StandardInput {
		return "standard input"
	}
	return path
}

// ReadFile reads a file of benchmark results, or standard input.
func ReadFile(path string) (*File, error) {
	data, err := readAll(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", Name(path), safefile.Cause(err))
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s is larger than %d MiB: give a file of benchmark results", Name(path), maxFileSize>>20)
	}
	file, err := ParseFile(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w", Name(path), err)
	}
	return file, nil
}

// readAll reads to the end, or to one byte past the limit.
func readAll(path string) ([]byte, error) {
	source := os.Stdin
	if path != StandardInput {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, maxFileSize+1))
	// Ctrl-C also kills a pipe's writer, and the end of the input can arrive before
	// the signal does. Without this wait, half of a run would pass for all of it.
	if info, statErr := source.Stat(); statErr != nil || !info.Mode().IsRegular() {
		time.Sleep(signalDelay)
	}
	return data, err
}

// Parse reads the output of one run.
func Parse(data []byte) (set *Set, warnings []string, err error) {
	file, err := ParseFile(data)
	if err != nil {
		return nil, nil, err
	}
	if len(file.Runs) > 1 {
		return nil, nil, fmt.Errorf("holds %d runs, not one", len(file.Runs))
	}
	return file.Runs[0], file.Warnings(), nil
}

// ParseFile reads the output of nqueens bench --out, nqueens compare --out or go test -bench, with or without -json.
func ParseFile(data []byte) (*File, error) {
	text := input.Decode(data)
	// A file is decoded in one way. Timings that this loses were written in another.
	if bytes.Count(bytes.ReplaceAll(data, []byte{0}, nil), []byte(timeUnit)) > strings.Count(text, timeUnit) {
		return nil, errors.New("mixes two encodings, as when PowerShell's >> appends UTF-16 to UTF-8, or is UTF-16 without a byte order mark: save each run in a file of its own, or append with Out-File -Append -Encoding utf8")
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("is empty: " + howToWrite)
	}
	file := new(File)
	samples := file.read(outputLines(text))
	if samples == nil {
		return nil, file.nothingFound()
	}
	var err error
	file.Runs, err = splitRuns(samples)
	return file, err
}

func (f *File) nothingFound() error {
	switch {
	case f.Damaged != nil:
		return fmt.Errorf("holds no nqueens benchmarks that are whole: line %d is cut short or damaged", f.Damaged[0])
	case f.Foreign != nil:
		return fmt.Errorf("holds no nqueens benchmarks, only others such as %s: %s", input.Quote(f.Foreign[0], 60), wantedNames)
	case f.Failed:
		return errors.New("holds no nqueens benchmarks: go test failed before it measured any")
	}
	return errors.New("holds no nqueens benchmarks: " + howToWrite)
}

// Warnings describes whatever was left out.
func (f *File) Warnings() (all []string) {
	if f.Damaged != nil {
		all = append(all, fmt.Sprintf("left out benchmark lines that are cut short or damaged: %d, the first at line %d", len(f.Damaged), f.Damaged[0]))
	}
	if f.Foreign != nil {
		all = append(all, fmt.Sprintf("left out lines of other benchmarks: %d, the first %s; %s", len(f.Foreign), input.Quote(f.Foreign[0], 60), wantedNames))
	}
	if f.Failed {
		all = append(all, "the run had failures, so a solver may be wrong or missing")
	}
	return all
}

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
