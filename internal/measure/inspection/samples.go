package inspection

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/google/pprof/profile"

	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

const profileTime = 1500 * time.Millisecond

// runProfiled runs a pass with the flag of package testing that writes a profile to a file.
func (p *Program) runProfiled(ctx context.Context, one pass, flag string, options gobench.Options) (_ *profile.Profile, sample gobench.Sample, file string, err error) {
	file, err = p.build.NewPath("profile")
	if err != nil {
		return nil, sample, "", err
	}
	options.Flags = append(options.Flags, flag+"="+file)
	sample, err = p.run(ctx, one, options)
	if err != nil {
		return nil, sample, "", err
	}
	data, err := os.ReadFile(file)
	recorded, parseErr := profile.ParseData(data)
	return recorded, sample, file, cmp.Or(err, parseErr)
}

// takeProfile runs the benchmark under Go's CPU profiler for some time, and returns the profile's file.
func (w *watch) takeProfile(ctx context.Context, length time.Duration, threads int) (file string, err error) {
	options := gobench.Options{Env: []string{samplingVariable + "=1", fmt.Sprint("GOMAXPROCS=", threads)}}
	var sample gobench.Sample
	w.profile, sample, file, err = w.runProfiled(ctx, pass{w.subject.Benchmark, w.operationsIn(length)}, "-test.cpuprofile", options)
	if err != nil {
		return "", err
	}
	wall, cpu := sample.Span()
	ops := float64(sample.Ops)
	w.result.Timings = append(w.result.Timings, Timing{threads, wall.Seconds() / ops, cmp.Or(cpu, sample.CPU()).Seconds() / ops})
	names, err := gotool.Command{Dir: w.build.Dir}.Output(ctx, "tool", "nm", w.Path)
	w.addresses = symbolAddresses(string(names))
	shift := loadShift(w.profile, w.addresses)
	for _, location := range w.profile.Location {
		location.Address -= shift
	}
	return file, err
}

// addSamples gives each sample to its instruction and line. One that was taken
// in code that is not shown goes to the call that led there.
func (w *watch) addSamples() {
	in := w.result
	for _, sample := range w.profile.Sample {
		count := sample.Value[0]
		in.Samples += count
		lines, instruction := w.locate(sample)
		switch {
		case lines != nil && lines[0].isSetUp() || w.isUntimed(sample) || hasFrame(sample, w.subject.SetUp):
			in.SetUpSamples += count
			if lines != nil {
				lines[0].SetUpSamples += count
			}
		case lines != nil:
			in.workSamples += count
		case hasFrame(sample, "runtime.gcBgMarkWorker", "runtime.bgsweep", "runtime.bgscavenge", "runtime.GC", "runtime._GC"):
			in.collectorSamples += count
		case hasFrame(sample, "runtime.mcall", "runtime.schedule", "runtime.newstack"):
			in.schedulerSamples += count
		}
		if lines == nil {
			continue
		}
		lines[0].Samples += count
		for _, caller := range lines[1:] {
			caller.InlinedSamples += count
		}
		if instruction != nil {
			instruction.Samples += count
		}
	}
}

// locate returns the innermost shown line of a sample, then the calls by which that was inlined, and its instruction.
func (w *watch) locate(sample *profile.Sample) (lines []*Line, instruction *Instruction) {
	for _, location := range sample.Location {
		instruction = w.listing.instructionAt(location.Address)
		if slow := w.atomicBefore(instruction); slow != nil && location == sample.Location[0] {
			return slices.Compact([]*Line{w.lines[slow.place], w.lines[slow.caller]}), slow
		}
		for i, frame := range location.Line { // the inlined calls come first
			line := w.lineOf(frame)
			if i == len(location.Line)-1 && instruction != nil {
				line = w.lines[instruction.caller] // the profile may have a line of the inlined b.Loop
			}
			if line != nil && !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
		if lines != nil {
			break
		}
	}
	return lines, instruction
}

// atomicInstruction matches those of amd64 and arm64 that need a cache line to themselves.
var atomicInstruction = regexp.MustCompile(`^(XADD|CMPXCHG|XCHG. .*\(|LDADDAL|CASAL|SWPAL)`)

// atomicBefore returns the instruction before another if that is atomic, and else nil. The CPU finishes
// a slow instruction before it stops for a sample, so the time of an atomic one shows at the next.
func (w *watch) atomicBefore(next *Instruction) *Instruction {
	if next == nil {
		return nil
	}
	before := w.listing.instructionAt(next.address - 1)
	if before == nil || !atomicInstruction.MatchString(before.Text) || w.lines[before.place] == nil || w.lines[before.caller] == nil {
		return nil
	}
	return before
}

// lineOf returns the line of a frame, or nil if it is not shown. A profile can have the
// wrong file for a function, such as that of package testing if b.Loop is inlined into it.
func (w *watch) lineOf(frame profile.Line) *Line {
	file := cmp.Or(w.listing.fileNames[frame.Function.Filename], w.listing.fileNames[frame.Function.Name])
	return w.lines[place{file, int(frame.Line)}]
}

// framesOf returns a sample's calls, from the innermost.
func framesOf(sample *profile.Sample) (frames []profile.Line) {
	for _, location := range sample.Location {
		frames = append(frames, location.Line...)
	}
	return frames
}

func (w *watch) isUntimed(sample *profile.Sample) bool {
	return slices.ContainsFunc(framesOf(sample), func(frame profile.Line) bool { return w.lineOf(frame) != nil && w.lineOf(frame).untimed })
}

func hasFrame(sample *profile.Sample, functions ...string) bool {
	return slices.ContainsFunc(framesOf(sample), func(frame profile.Line) bool { return slices.Contains(functions, frame.Function.Name) })
}

// loadShift returns how far the system moved the program when it loaded it. That is a whole
// number of pages, and the function of package testing that calls a benchmark is shorter than one.
func loadShift(recorded *profile.Profile, addresses map[string]uint64) uint64 {
	const pageSize, caller = 4096, "testing.(*B).runN"
	for _, location := range recorded.Location {
		if frames := location.Line; len(frames) > 0 && frames[len(frames)-1].Function.Name == caller {
			return (location.Address - addresses[caller]) &^ (pageSize - 1)
		}
	}
	return 0
}
