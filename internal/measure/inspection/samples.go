package inspection

import (
	"context"
	"os"
	"path"
	"strings"
	"time"

	"github.com/google/pprof/profile"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

const (
	profileTime = 1500 * time.Millisecond
	// samplingVariable is set in the environment of the run that is profiled.
	samplingVariable = "INSPECTION_SAMPLING"
	// libraryPercent is the share of the samples that makes another package of the standard library worth showing.
	libraryPercent = 5
)

// fasterSampling is a file to add to package testing. That asks for 100 samples a
// second, but keeps a rate that is set already. The system's timer may give fewer.
const fasterSampling = `package testing

import (
	"os"
	"runtime"
)

func init() {
	if os.Getenv("` + samplingVariable + `") != "" {
		runtime.SetCPUProfileRate(1000)
	}
}
`

// takeProfile runs the benchmark under Go's CPU profiler, and returns the profile's file.
func (w *watch) takeProfile(ctx context.Context) (file string, err error) {
	file, err = w.build.NewPath("cpu.pprof")
	if err != nil {
		return "", err
	}
	options := gobench.Options{Flags: []string{"-test.cpuprofile=" + file}, Env: []string{samplingVariable + "=1"}}
	sample, err := w.run(ctx, pass{w.subject.Benchmark, w.pace.operationsIn(profileTime)}, options)
	if err != nil {
		return "", err
	}
	if usual := time.Duration(sample.Metrics["ns/op"]); w.subject.Idle != "" && w.pace.first > max(5*usual, passTime/5) {
		w.result.Warn(paired.Unjudged, "%s took far longer the first time than later, as it would if it remembered its answer.", w.subject.Name)
	}
	w.profile, err = readProfile(file)
	return file, err
}

func readProfile(file string) (*profile.Profile, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return profile.ParseData(data)
}

// isBusy reports whether a package of the standard library has enough samples to be worth showing.
func (w *watch) isBusy(pkg builds.Package) bool {
	var own, total int64
	for _, sample := range w.profile.Sample {
		total += sample.Value[0]
		if len(sample.Location) == 0 || len(sample.Location[0].Line) == 0 {
			continue
		}
		if folder := path.Dir(sample.Location[0].Line[0].Function.Filename); folder == slashed(pkg.Dir) || folder == pkg.ImportPath {
			own += sample.Value[0]
		}
	}
	isMachinery := strings.Contains(pkg.ImportPath, "runtime") || pkg.ImportPath == "testing"
	return 100*own > libraryPercent*total && !isMachinery
}

// addSamples gives each sample to its instruction and line. One that was taken
// in code that is not shown goes to the call that led there.
func (w *watch) addSamples() {
	result := w.result
	shift := loadShift(w.profile, w.listing.addresses)
	for _, sample := range w.profile.Sample {
		count := sample.Value[0]
		result.Samples += count
		line, isSetUp := w.lineOf(sample, shift)
		switch {
		case isSetUp:
			result.SetUpSamples += count
		case line == nil:
			result.RuntimeSamples += count
		}
		if line == nil {
			continue
		}
		line.Samples += count
		if isSetUp {
			line.SetUpSamples += count
		}
		for _, location := range sample.Location {
			if instruction := w.listing.instructionAt(location.Address - shift); instruction != nil {
				instruction.Samples += count
				break
			}
		}
	}
}

// lineOf returns the innermost shown line of a sample, or nil, and whether the sample is set-up.
func (w *watch) lineOf(sample *profile.Sample, shift uint64) (innermost *Line, isSetUp bool) {
	for _, location := range sample.Location {
		for i, frame := range location.Line { // the inlined calls come first
			line := w.lines[place{w.listing.fileNames[frame.Function.Filename], int(frame.Line)}]
			if line == nil && i == len(location.Line)-1 {
				line = w.lineAt(location.Address - shift)
			}
			if innermost == nil && line != nil {
				innermost = line
				// A line that runs no more often in a longer run is not a part of the operation.
				isSetUp = isSetUp || line.Runs != nil && line.passes() == 0
			}
			isSetUp = isSetUp || frame.Function.Name == w.subject.SetUp || line != nil && line.untimed
		}
	}
	return innermost, isSetUp
}

// lineAt asks the listing for an address's line. The profile can have the wrong
// file for a function, such as that of package testing if b.Loop is inlined into it.
func (w *watch) lineAt(address uint64) *Line {
	instruction := w.listing.instructionAt(address)
	if instruction == nil {
		return nil
	}
	return w.lines[instruction.caller]
}

// loadShift returns how far the system moved the program when it loaded it. That is
// a whole number of pages, and most samples lie in the first page of their function.
func loadShift(recorded *profile.Profile, addresses map[string]uint64) (shift uint64) {
	const pageSize = 4096
	votes := map[uint64]int{}
	for _, location := range recorded.Location {
		if len(location.Line) == 0 {
			continue
		}
		start, found := addresses[location.Line[len(location.Line)-1].Function.Name]
		if !found {
			continue
		}
		guess := (location.Address - start) &^ (pageSize - 1)
		votes[guess]++
		if votes[guess] > votes[shift] {
			shift = guess
		}
	}
	return shift
}
