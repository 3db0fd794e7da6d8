package counting

import (
	"io/fs"
	"os"
	"path"
	"runtime"

	"golang.org/x/sys/unix"
)

func systemMemory() uint64 {
	root := os.DirFS("/")
	return min(
		availableMemory(root),
		cgroupRoom(root),
		mappingRoom(root, unix.RLIMIT_AS, "VmSize:"),
		mappingRoom(root, unix.RLIMIT_DATA, "VmData:"),
	)
}

func availableMemory(root fs.FS) uint64 {
	kilobytes, found := number(root, "proc/meminfo", "MemAvailable:")
	if !found {
		return unlimited
	}
	return kilobytes << 10
}

// mappingSlack is what the runtime maps beyond the data: its heap grows by 64
// MiB at a time, and each new thread may get as much from the C library.
const mappingSlack = 256 << 20

// mappingRoom is what a ulimit on mapped memory leaves. The key names the process's present use.
func mappingRoom(root fs.FS, resource int, key string) uint64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil || limit.Cur == unix.RLIM_INFINITY {
		return unlimited
	}
	kilobytes, _ := number(root, "proc/self/status", key)
	// Go never unmaps its heap, but uses the idle part again.
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	return minus(limit.Cur, minus(kilobytes<<10, heap.HeapIdle)+mappingSlack)
}

// memoryFiles names the files in which one version of control groups limits memory.
type memoryFiles struct {
	hierarchy
	limits []string
	usage  string
	// caches are the keys in memory.stat of the usage that the kernel gives back on demand.
	caches []string
}

// cgroupRoom is the least that the process's control group, or any above it, has left.
func cgroupRoom(root fs.FS) uint64 {
	room := unlimited
	for _, files := range []memoryFiles{
		{version1("memory"), []string{"memory.limit_in_bytes"}, "memory.usage_in_bytes", []string{"total_active_file", "total_inactive_file"}},
		{version2, []string{"memory.max", "memory.high"}, "memory.current", []string{"active_file", "inactive_file"}},
	} {
		for _, dir := range files.groups(root) {
			room = min(room, files.room(root, dir))
		}
	}
	return room
}

func (f memoryFiles) room(root fs.FS, dir string) uint64 {
	used, _ := number(root, path.Join(dir, f.usage), "")
	for _, key := range f.caches {
		cached, _ := number(root, path.Join(dir, "memory.stat"), key)
		used = minus(used, cached)
	}
	room := unlimited
	for _, file := range f.limits {
		if limit, found := number(root, path.Join(dir, file), ""); found {
			room = min(room, minus(limit, used))
		}
	}
	return room
}

// minus subtracts, and stops at zero.
func minus(a, b uint64) uint64 { return a - min(a, b) }
