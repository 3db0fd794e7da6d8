package inspection

import (
	"context"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/google/pprof/profile"
)

const (
	profileTime = 1500 * time.Millisecond
	// samplingVariable is set in the environment of the run that is profiled.
	samplingVariable = "INSPECTION_SAMPLING"
	// libraryPercent is the share of the samples that makes another package of the standard library worth showing.
	libraryPercent = 5
)

// fasterSampling is the source of a test file. Package testing asks for 100 samples
// a second, but keeps a rate that is set already. The system's timer may give fewer.
const fasterSampling = `package %s_test

import (
	inspectionOS "os"
	inspectionRuntime "runtime"
)

func init() {
	if inspectionOS.Getenv(%q) != "" {
		inspectionRuntime.SetCPUProfileRate(1000)
	}
}
`

// profile runs the benchmark under Go's CPU profiler. It returns the profile's file, and the mean time of an operation.
func (p *Program) profile(ctx context.Context, subject Subject, pace pace) (file string, usual time.Duration, err error) {
	file, err = p.build.NewPath("cpu.pprof")
	if err != nil {
		return "", 0, err
	}
	how := launch{flags: []string{"-test.cpuprofile=" + file}, env: []string{samplingVariable + "=1"}}
	sample, err := p.run(ctx, how, pass{subject.Benchmark, pace.operationsIn(profileTime)})
	return file, time.Duration(sample.Metrics["ns/op"]), err
}

func readProfile(file string) (*profile.Profile, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return profile.ParseData(data)
}

// withGuidedCode compiles the program again, guided by its profile, if the contender has pgo=on.
func (p *Program) withGuidedCode(ctx context.Context, subject Subject) (*Program, error) {
	if p.build.PGO != "on" {
		return p, nil
	}
	pace, err := p.pace(ctx, subject)
	if err != nil {
		return nil, err
	}
	guided := *p
	guided.build.Profile, _, err = p.profile(ctx, subject, pace)
	if err != nil {
		return nil, err
	}
	return &guided, guided.compile(ctx)
}

// withBusyLibrary also shows the packages in which a benchmark of the standard library
// spends its time, as that of sort does in slices. The program's code stays the same.
func (p *Program) withBusyLibrary(ctx context.Context, recorded *profile.Profile) (*Program, error) {
	if !p.own.Standard {
		return p, nil
	}
	var total int64
	byFolder := map[string]int64{}
	for _, sample := range recorded.Sample {
		total += sample.Value[0]
		if len(sample.Location) > 0 && len(sample.Location[0].Line) > 0 {
			byFolder[path.Dir(sample.Location[0].Line[0].Function.Filename)] += sample.Value[0]
		}
	}
	wider := *p
	wider.shown = slices.Clone(p.shown)
	for _, pkg := range p.linked {
		samples := byFolder[slashed(pkg.Dir)] + byFolder[pkg.ImportPath]
		isMachinery := strings.Contains(pkg.ImportPath, "runtime") || pkg.ImportPath == "testing"
		if 100*samples > libraryPercent*total && !isMachinery && pkg.ImportPath != p.own.ImportPath {
			wider.shown = append(wider.shown, pkg)
		}
	}
	if len(wider.shown) == len(p.shown) {
		return p, nil
	}
	return &wider, wider.compile(ctx)
}

// addSamples gives each sample to its instruction and line. One that was taken
// in code that is not shown goes to the call that led there.
func (f *findings) addSamples(result *Inspection) {
	shift := loadShift(f.profile, f.listing.addresses)
	for _, sample := range f.profile.Sample {
		count := sample.Value[0]
		result.Samples += count
		line, isSetUp := f.lineOf(sample, shift)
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
			if instruction := f.listing.instructionAt(location.Address - shift); instruction != nil {
				instruction.Samples += count
				break
			}
		}
	}
}

// lineOf returns the innermost shown line of a sample, or nil, and whether the sample is set-up.
func (f *findings) lineOf(sample *profile.Sample, shift uint64) (innermost *Line, isSetUp bool) {
	for _, location := range sample.Location {
		for i, frame := range location.Line { // the inlined calls come first
			line := f.lines[place{f.listing.fileNames[frame.Function.Filename], int(frame.Line)}]
			if line == nil && i == len(location.Line)-1 {
				line = f.lineAt(location.Address - shift)
			}
			if innermost == nil && line != nil {
				innermost = line
				// A line that runs no more often in a longer run is not a part of the operation.
				isSetUp = isSetUp || line.Runs != nil && line.passes() == 0
			}
			isSetUp = isSetUp || frame.Function.Name == f.subject.SetUp || line != nil && line.untimed
		}
	}
	return innermost, isSetUp
}

// lineAt asks the listing for an address's line. The profile can have the wrong
// file for a function, such as that of package testing if b.Loop is inlined into it.
func (f *findings) lineAt(address uint64) *Line {
	instruction := f.listing.instructionAt(address)
	if instruction == nil {
		return nil
	}
	return f.lines[instruction.caller]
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
