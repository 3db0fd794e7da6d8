package results

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/nqueens/nqueens/internal/sys/input"
)

const (
	timeUnit = "ns/op"
	// A timing outside these nanoseconds is damage, not a measurement.
	minTiming, maxTiming = 1e-3, 1e18
	// maxBuildSettings is far above what a build has.
	maxBuildSettings = 64

	wantedNames = "report reads names such as BenchmarkCount/variant=NAME/n=12, and go tool benchstat reads any"
	howToWrite  = "write one with nqueens bench --out FILE"
)

// machineKeys are the settings that describe a machine. Log lines often look like other settings.
var machineKeys = [...]string{"cpu", "goos", "goarch", "go"}

// A File is what a file of results holds.
type File struct {
	// Runs has a set for each machine, build or GOMAXPROCS. Most files have one.
	Runs []*Set
	// Warnings are about whatever was left out.
	Warnings []string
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
	return file.Runs[0], file.Warnings, nil
}

// ParseFile reads the output of nqueens bench --out, nqueens compare --out or go test -bench, with or without -json.
func ParseFile(data []byte) (*File, error) {
	text := input.Decode(data)
	// A file is decoded in one way. Timings that this loses were written in another.
	if bytes.Count(bytes.ReplaceAll(data, []byte{0}, nil), []byte(timeUnit)) > strings.Count(text, timeUnit) {
		return nil, errors.New("mixes two encodings, as when PowerShell's >> appends UTF-16 to UTF-8: save each run in a file of its own, or append with Out-File -Append -Encoding utf8")
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("is empty: " + howToWrite)
	}
	var p parser
	for _, l := range outputLines(text) {
		p.read(l)
	}
	if p.endsInName {
		p.damaged = append(p.damaged, p.named.number)
	}
	if p.samples == nil {
		return nil, p.nothingFound()
	}
	runs, err := splitRuns(p.samples)
	if err != nil {
		return nil, err
	}
	return &File{runs, p.warnings()}, nil
}

// A parser picks the samples out of a log, and keeps count of what it leaves out.
type parser struct {
	benchmarks benchfmt.Reader
	setup      setup
	inBuild    bool // the line before was a build setting
	named      line // the latest benchmark that still lacks its timing
	endsInName bool // no line has followed it

	samples []placedSample
	damaged []int    // line numbers
	foreign []string // the names of other benchmarks, one for each line
	failed  bool
}

func (p *parser) read(l line) {
	p.endsInName = false
	if len(l.text) <= maxLine && p.readSetting(l.text) {
		return
	}
	p.failed = p.failed || isFailure(l.text)
	benchmark, timing := benchmarkIn(l.text), timingIn(l.text)
	switch {
	case benchmark != "" && strings.Contains(benchmark, timeUnit):
		p.named = line{}
		p.readResult(line{benchmark, l.number})
	case benchmark != "":
		p.readName(line{benchmark, l.number})
	case timing != "" && p.named.text != "":
		// Something that the benchmark printed has parted the timing from its name.
		p.readResult(line{p.named.text + " " + timing, l.number})
		p.named = line{}
	case timing != "" || strings.HasPrefix(l.text, `{"Time":`) || strings.HasPrefix(l.text, `{"Action":`):
		p.damaged = append(p.damaged, l.number)
	}
}

// readSetting reports whether the line was a setting.
func (p *parser) readSetting(text string) bool {
	setting, isBuild := strings.CutPrefix(text, buildPrefix)
	key, value, found := strings.Cut(setting, ":")
	if isBuild {
		key, value, found = strings.Cut(setting, ": ")
	}
	value = input.Printable(strings.TrimSpace(value))
	continuesBuild := p.inBuild
	p.inBuild = isBuild
	switch at := slices.Index(machineKeys[:], key); {
	case isBuild:
		if !continuesBuild {
			p.setup.build = ""
		}
		if found && strings.Count(p.setup.build, "\n") < maxBuildSettings {
			p.setup.build += input.Printable(key) + ": " + value + "\n"
		}
	case !found:
		return false
	case key == "pkg":
		p.setup.pkg = value
	case at >= 0 && (key != "go" || strings.HasPrefix(value, "go1")): // not "go: downloading"
		p.setup.machine[at] = value
		p.setup.build = "" // a new run begins, which names its own build or none
	default:
		return false
	}
	return true
}

// readName takes a benchmark without a timing. That follows later, unless the line was cut short.
func (p *parser) readName(l line) {
	fields := strings.Fields(l.text)
	p.named = line{fields[0], l.number}
	_, _, ours := parseName(fields[0])
	if ours && len(fields) > 1 && strings.Trim(fields[1], "0123456789") == "" {
		p.damaged = append(p.damaged, l.number) // it has its calls, and then no time
	} else {
		p.endsInName = ours || len(fields) == 1
	}
}

func (p *parser) readResult(l line) {
	name := strings.Fields(l.text)[0]
	key, procs, ours := parseName(name)
	if !ours {
		p.foreign = append(p.foreign, name)
		return
	}
	calls, nanoseconds := p.timing(l.text)
	if !(nanoseconds >= minTiming && nanoseconds <= maxTiming) { // a NaN too
		p.damaged = append(p.damaged, l.number)
		return
	}
	sample := placedSample{Sample{key, calls, nanoseconds}, p.setup}
	sample.procs = procs
	p.samples = append(p.samples, sample)
}

// timing returns the figures of a benchmark line, or zeros if it is not sound.
func (p *parser) timing(text string) (calls int, nanoseconds float64) {
	if len(text) > maxLine {
		return 0, 0
	}
	p.benchmarks.Reset(strings.NewReader(text), "")
	if !p.benchmarks.Scan() {
		return 0, 0
	}
	if result, ok := p.benchmarks.Result().(*benchfmt.Result); ok {
		for _, value := range result.Values {
			if value.OrigUnit == timeUnit {
				return result.Iters, value.OrigValue
			}
		}
	}
	return 0, 0
}

// parseName takes a benchmark's name apart. go test appends GOMAXPROCS, as in "-8", unless it is 1.
func parseName(name string) (key Key, procs string, ours bool) {
	name = input.Printable(strings.TrimPrefix(name, namePrefix))
	procs = "1"
	if _, parts := benchfmt.Name(name).Parts(); len(parts) > 0 && parts[len(parts)-1][0] == '-' {
		procs = string(parts[len(parts)-1][1:])
		name = strings.TrimSuffix(name, "-"+procs)
	}
	key, ours = parseKey(name)
	return key, procs, ours
}

func (p *parser) nothingFound() error {
	switch {
	case p.damaged != nil:
		return fmt.Errorf("holds no nqueens benchmarks that are whole: line %d is cut short or damaged", p.damaged[0])
	case p.foreign != nil:
		return fmt.Errorf("holds no nqueens benchmarks, only others such as %s: %s", input.Quote(p.foreign[0], 60), wantedNames)
	case p.failed:
		return errors.New("holds no nqueens benchmarks: go test failed before it measured any")
	}
	return errors.New("holds no nqueens benchmarks: " + howToWrite)
}

func (p *parser) warnings() (all []string) {
	if p.damaged != nil {
		all = append(all, fmt.Sprintf("left out benchmark lines that are cut short or damaged: %d, the first at line %d", len(p.damaged), p.damaged[0]))
	}
	if p.foreign != nil {
		all = append(all, fmt.Sprintf("left out lines of other benchmarks: %d, the first %s; %s", len(p.foreign), input.Quote(p.foreign[0], 60), wantedNames))
	}
	if p.failed {
		all = append(all, "the run had failures, so a solver may be wrong or missing")
	}
	return all
}
