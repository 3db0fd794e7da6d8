//go:build unix && !linux

package child

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// ResidentInterval is how often Resident can be called at little cost.
const ResidentInterval = 100 * time.Millisecond

// A group is a program and the processes that stay in its process group.
type group struct{ leader *os.Process }

func newGroup() (*group, error) { return new(group), nil }

func (g *group) start(cmd *exec.Cmd, foreground bool) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: !foreground}
	err := cmd.Start()
	g.leader = cmd.Process
	return err
}

func (g *group) kill() {
	syscall.Kill(-g.leader.Pid, syscall.SIGKILL)
	g.leader.Kill() // in case it has moved to another group
}

func (g *group) release() {}

// resident adds up the resident memory of the group's processes. Without /proc, ps is the portable way.
func (g *group) resident() (bytes int64) {
	listing, _ := exec.Command("ps", "-A", "-o", "pgid=", "-o", "rss=").Output()
	for line := range strings.Lines(string(listing)) {
		var group, kilobytes int64
		if _, err := fmt.Sscan(line, &group, &kilobytes); err == nil && group == int64(g.leader.Pid) {
			bytes += kilobytes << 10
		}
	}
	return bytes
}

func (g *group) addUsage(result *Result, state *os.ProcessState) {
	result.Peak = int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // the others count kilobytes
		result.Peak <<= 10
	}
}
