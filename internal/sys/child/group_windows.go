package child

import (
	"os"
	"os/exec"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// ResidentInterval is how often Resident can be called at little cost.
const ResidentInterval = 10 * time.Millisecond

// A group is a job object that holds a program and the processes that it starts.
type group struct {
	leader *os.Process
	job    windows.Handle
	// watched is a handle of the leader that still answers after its exit.
	watched windows.Handle
}

func newGroup() (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	// The job then ends with this process, however that ends.
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return &group{job: job}, nil
}

func (g *group) start(cmd *exec.Cmd, _ bool) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	g.leader = cmd.Process
	// This fails if the program has ended already, which leaves nothing to limit.
	cmd.Process.WithHandle(func(process uintptr) { windows.AssignProcessToJobObject(g.job, windows.Handle(process)) })
	g.watched = openProcess(uint32(cmd.Process.Pid))
	return nil
}

func (g *group) kill() {
	windows.TerminateJobObject(g.job, 1)
	g.leader.Kill()
}

func (g *group) release() {
	windows.CloseHandle(g.watched)
	windows.CloseHandle(g.job)
}

// resident adds up the working sets of the job's processes. The job's own
// figure is committed memory, of which a JVM takes far more than it touches.
func (g *group) resident() (bytes int64) {
	var list struct { // JOBOBJECT_BASIC_PROCESS_ID_LIST
		assigned, listed uint32
		ids              [1024]uintptr
	}
	windows.QueryInformationJobObject(g.job, windows.JobObjectBasicProcessIdList, uintptr(unsafe.Pointer(&list)), uint32(unsafe.Sizeof(list)), nil)
	for _, id := range list.ids[:list.listed] {
		process := openProcess(uint32(id))
		bytes += int64(memoryOf(process).workingSet)
		windows.CloseHandle(process)
	}
	return bytes
}

func (g *group) addUsage(result *Result, _ *os.ProcessState) {
	result.Peak = int64(memoryOf(g.watched).peakWorkingSet)
}

// openProcess returns 0 if the process is gone. Calls on that handle fail, and do no harm.
func openProcess(id uint32) windows.Handle {
	process, _ := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, id)
	return process
}

// memoryCounters is Windows' PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	size                       uint32
	_                          uint32
	peakWorkingSet, workingSet uintptr
	_                          [6]uintptr
}

var getProcessMemoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

func memoryOf(process windows.Handle) (counters memoryCounters) {
	counters.size = uint32(unsafe.Sizeof(counters))
	getProcessMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), uintptr(counters.size))
	return counters
}

// FirstFile returns nil, since Windows hands a program no more files.
func FirstFile(string) *os.File { return nil }
