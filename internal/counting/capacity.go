package counting

import (
	"math"
	"os"
	"runtime"
	"sync"
)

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
