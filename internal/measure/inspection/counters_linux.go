package inspection

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/sys/child"
)

// A perfEvent is something that Linux can count, in the terms of perf_event_open(2). Most virtual machines have no counters.
type perfEvent struct {
	kind     uint32
	config   uint64
	optional bool // a CPU may lack it, as some Arm cores count no branches. Its count is then 0.
}

var cpuEvents = []perfEvent{
	instructions: {unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_INSTRUCTIONS, false},
	branches:     {unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_BRANCH_INSTRUCTIONS, true},
	mispredicts:  {unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_BRANCH_MISSES, false},
}

func (w *watch) readCounters(ctx context.Context, one pass) (tally, error) {
	return countChild(cpuEvents, func(adjust func(*child.Command)) error {
		_, err := w.run(ctx, one, gobench.Options{Env: steadyEnvironment, Adjust: adjust})
		return err
	})
}

// countChild returns how often each event happened, outside the kernel, in the program
// that run starts from the adjusted command. Without counters it does not call run.
func countChild(counters []perfEvent, run func(adjust func(*child.Command)) error) (tally, error) {
	cpus, err := countingCPUs(counters[0])
	if err != nil {
		return nil, err
	}
	files := make([]*os.File, len(counters))
	defer func() {
		for _, file := range files {
			file.Close()
		}
	}()
	// A child inherits the counters of the thread that starts it.
	open := func() (err error) {
		for i, c := range counters {
			files[i], err = c.open(unix.PerfBitDisabled | unix.PerfBitEnableOnExec | unix.PerfBitInherit)
			if err != nil && !c.optional {
				return err
			}
		}
		return nil
	}
	if err := run(func(command *child.Command) { command.CPUs, command.Prepare = cpus, open }); err != nil {
		return nil, err
	}
	counts := tally{}
	for i, file := range files {
		if file == nil {
			continue
		}
		counts[eventAt{event(i), anywhere}], err = readCounter(file)
		if err != nil {
			return nil, err
		}
	}
	return counts, nil
}

// countingCPUs returns the allowed CPUs on which a counter moves. On a CPU with two kinds of
// core it moves on only one kind, and some virtual machines offer counters that stand still.
func countingCPUs(c perfEvent) (cpus []int, err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return nil, err
	}
	defer unix.SchedSetaffinity(0, &allowed)
	reason := errors.New("they stand still")
	for cpu := range 8 * int(unsafe.Sizeof(allowed)) {
		var one unix.CPUSet
		one.Set(cpu)
		if !allowed.IsSet(cpu) || unix.SchedSetaffinity(0, &one) != nil {
			continue
		}
		file, err := c.open(0)
		if err != nil {
			reason = err
			continue
		}
		if count, err := readCounter(file); err == nil && count > 0 {
			cpus = append(cpus, cpu)
		}
		file.Close()
	}
	if cpus == nil {
		return nil, reason
	}
	return cpus, nil
}

func (c perfEvent) open(bits uint64) (*os.File, error) {
	attributes := unix.PerfEventAttr{
		Type:        c.kind,
		Config:      c.config,
		Size:        uint32(unsafe.Sizeof(unix.PerfEventAttr{})),
		Bits:        bits | unix.PerfBitExcludeKernel | unix.PerfBitExcludeHv,
		Read_format: unix.PERF_FORMAT_TOTAL_TIME_ENABLED | unix.PERF_FORMAT_TOTAL_TIME_RUNNING,
	}
	const thisThread, anyCPU, noGroup = 0, -1, -1
	descriptor, err := unix.PerfEventOpen(&attributes, thisThread, anyCPU, noGroup, unix.PERF_FLAG_FD_CLOEXEC)
	switch {
	case errors.Is(err, os.ErrPermission):
		return nil, errors.New("they are not permitted: try sysctl kernel.perf_event_paranoid=2")
	case errors.Is(err, unix.ENOENT):
		return nil, errors.New("this machine has none")
	case err != nil:
		return nil, os.NewSyscallError("perf_event_open", err)
	}
	return os.NewFile(uintptr(descriptor), "counter"), nil
}

func readCounter(file *os.File) (Mean, error) {
	var reading struct{ Count, TimeEnabled, TimeRunning uint64 }
	if err := binary.Read(file, binary.NativeEndian, &reading); err != nil {
		return 0, err
	}
	if reading.TimeRunning < reading.TimeEnabled {
		return 0, errors.New("another program had them for a part of the time")
	}
	return Mean(reading.Count), nil
}
