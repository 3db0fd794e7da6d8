package inspection

import (
	"encoding/binary"
	"errors"
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// countChild returns how often each event happened, outside the kernel, in the program
// that run starts from the calling goroutine and waits for. Without counters it does not call run.
func countChild(counters []perfEvent, run func() error) ([]uint64, error) {
	// A child inherits the counters and the CPUs of the thread that starts it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return nil, err
	}
	defer unix.SchedSetaffinity(0, &allowed)
	if err := keepToCountingCPUs(counters[0], allowed); err != nil {
		return nil, err
	}

	files := make([]*os.File, len(counters))
	for i, c := range counters {
		var err error
		files[i], err = c.open(unix.PerfBitDisabled | unix.PerfBitEnableOnExec | unix.PerfBitInherit)
		if err != nil && !c.optional {
			return nil, err
		}
		defer files[i].Close()
	}
	if err := run(); err != nil {
		return nil, err
	}
	counts := make([]uint64, len(counters))
	for i, file := range files {
		if file == nil {
			continue
		}
		var err error
		counts[i], err = readCounter(file)
		if err != nil {
			return nil, err
		}
	}
	return counts, nil
}

// keepToCountingCPUs limits this thread to the allowed CPUs on which a counter moves. On a CPU with
// two kinds of core it moves on only one kind, and some virtual machines offer counters that stand still.
func keepToCountingCPUs(c perfEvent, allowed unix.CPUSet) error {
	var counting unix.CPUSet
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
			counting.Set(cpu)
		}
		file.Close()
	}
	if counting.Count() == 0 {
		return reason
	}
	return unix.SchedSetaffinity(0, &counting)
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

func readCounter(file *os.File) (uint64, error) {
	var reading struct{ Count, TimeEnabled, TimeRunning uint64 }
	if err := binary.Read(file, binary.NativeEndian, &reading); err != nil {
		return 0, err
	}
	if reading.TimeRunning < reading.TimeEnabled {
		return 0, errors.New("another program had them for a part of the time")
	}
	return reading.Count, nil
}
