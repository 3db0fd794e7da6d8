package counting

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"syscall"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// MaxJobs is the most workers that may be asked for.
const MaxJobs = 4096

// CheckJobs refuses a number of workers that is out of range.
func CheckJobs(jobs int) error {
	if jobs < 1 || jobs > MaxJobs {
		return fmt.Errorf("%d jobs is out of range: give a number from 1 to %d", jobs, MaxJobs)
	}
	return nil
}

// DefaultJobs is one worker for each core that the process may use.
func DefaultJobs() int { return min(usableCores(), MaxJobs) }

// smallBytes is memory that any machine can spare. Asking for it would take longer than a small count.
const smallBytes = 32 << 20

// Listing the units of a board from largeN up takes memory itself, before any plan says what its workers need.
const largeN, planningBytes = 25, 160 << 20

// CheckRoomToPlan refuses a board whose plan may not fit the free memory. The error is a syscall.ENOMEM.
func CheckRoomToPlan(n int) error {
	if n < largeN {
		return nil
	}
	debug.FreeOSMemory()
	if free := freeMemory(); free < planningBytes {
		return fmt.Errorf("%w: size %d needs up to %d MiB just to be split into units, and %d MiB are free: raise the limit, or use a larger machine",
			syscall.ENOMEM, n, planningBytes>>20, free>>20)
	}
	return nil
}

// Workers returns how many workers to start on a plan when jobs are asked for:
// no more than there are cores, and no more than fit the memory that is free.
// The error says that not even one fits.
func Workers(plan unit.Plan, jobs int) (int, error) {
	wanted := min(jobs, DefaultJobs())
	needed := plan.SharedBytes + uint64(wanted)*plan.WorkerBytes
	if needed <= smallBytes || needed <= freeMemory() {
		return wanted, nil
	}
	debug.FreeOSMemory() // what an earlier count left behind may be all that is in the way
	return workersWithin(freeMemory(), plan, wanted)
}

func workersWithin(free uint64, plan unit.Plan, wanted int) (int, error) {
	if least := plan.SharedBytes + plan.WorkerBytes; least > free {
		return 0, fmt.Errorf("size %d needs up to %d MiB of memory on one thread, and %d MiB are free: raise the limit, or use a larger machine",
			plan.N, least>>20, free>>20)
	}
	fitting := (free - plan.SharedBytes) / max(plan.WorkerBytes, 1)
	return int(max(min(fitting, uint64(wanted)), 1)), nil
}

// usableCores is the number of threads that can run at once. Go's own figure follows a
// container's CPU quota, but never below two, and can be set above the number of CPUs.
func usableCores() int {
	cores := min(runtime.GOMAXPROCS(0), runtime.NumCPU())
	if cores == 2 && hasOneCPU() {
		return 1
	}
	return cores
}

// hasOneCPU reads its files once, because that takes longer than a small count.
var hasOneCPU = sync.OnceValue(func() bool { return quotaIsOneCPU(os.DirFS("/")) })

// unlimited stands for a limit that is absent or cannot be read. On a 32-bit
// system it is a real one: about the address space that is left for data.
const unlimited uint64 = math.MaxInt

// freeMemory is the number of bytes that the process can still take without being
// refused, killed or swapped out.
func freeMemory() uint64 { return min(systemMemory(), unlimited) }
