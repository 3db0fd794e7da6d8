package results

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/input"
)

const (
	timeUnit = "ns/op"
	// A timing outside these nanoseconds is damage, not a measurement.
	minTiming, maxTiming = 1e-3, 1e18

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
	var r reading
	if err := r.read(outputLines(text)); err != nil {
		return nil, err
	}
	if r.samples == nil {
		return nil, r.nothingFound()
	}
	runs, err := splitRuns(r.samples)
	r.Runs = runs
	return &r.File, err
}

// A reading is a file whose samples are not yet sorted into runs.
type reading struct {
	File
	samples []placedSample
}

func (r *reading) read(log []line) error {
	r.Failed = slices.ContainsFunc(log, func(l line) bool { return isFailure(l.text) && !strings.HasPrefix(l.text, builds.FactPrefix) })
	lines := plainLines(log)
	var plain bytes.Buffer
	for _, l := range lines {
		fmt.Fprintln(&plain, l.text)
	}
	reader := benchfmt.NewReader(&plain, "")
	for reader.Scan() {
		if result, ok := reader.Result().(*benchfmt.Result); !ok || !r.add(result) {
			_, at := reader.Result().Pos()
			r.Damaged = append(r.Damaged, lines[at-1].number)
		}
	}
	return reader.Err()
}

// add reports whether the result is sound.
func (r *reading) add(result *benchfmt.Result) bool {
	key, procs, ours := parseName(result.Name)
	if !ours {
		r.Foreign = append(r.Foreign, namePrefix+string(result.Name))
		return true
	}
	at := slices.IndexFunc(result.Values, func(v benchfmt.Value) bool { return v.OrigUnit == timeUnit })
	if at < 0 || !(result.Values[at].OrigValue >= minTiming && result.Values[at].OrigValue <= maxTiming) { // a NaN too
		return false
	}
	s := setup{build: result.GetConfig(buildKey), pkg: result.GetConfig("pkg"), procs: procs}
	for i, key := range machineKeys {
		s.machine[i] = result.GetConfig(key)
	}
	// Many samples have one setup, and need not each keep a copy of its text.
	if last := len(r.samples) - 1; last >= 0 && r.samples[last].setup == s {
		s = r.samples[last].setup
	}
	r.samples = append(r.samples, placedSample{Sample{key, result.Iters, result.Values[at].OrigValue}, s})
	return true
}

// parseName takes a benchmark's name apart. go test appends GOMAXPROCS, as in "-8", unless it is 1.
func parseName(full benchfmt.Name) (key Key, procs string, ours bool) {
	name := input.Printable(full.String())
	procs = "1"
	if _, parts := full.Parts(); len(parts) > 0 && parts[len(parts)-1][0] == '-' {
		procs = string(parts[len(parts)-1][1:])
		name = strings.TrimSuffix(name, "-"+procs)
	}
	key, ours = parseKey(name)
	return key, procs, ours
}

func (r *reading) nothingFound() error {
	switch {
	case r.Damaged != nil:
		return fmt.Errorf("holds no nqueens benchmarks that are whole: line %d is cut short or damaged", r.Damaged[0])
	case r.Foreign != nil:
		return fmt.Errorf("holds no nqueens benchmarks, only others such as %s: %s", input.Quote(r.Foreign[0], 60), wantedNames)
	case r.Failed:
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
