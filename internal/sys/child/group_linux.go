package child

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"
)

// tagVariable is the environment variable that marks the processes of a group.
// Where groups are nested, it holds the tags of them all.
const tagVariable = "NQUEENS_RUN"

// groupsStarted and groupsRunning count the groups of this process.
var groupsStarted, groupsRunning atomic.Int64

// A group is a program and every process that it starts. A process can change
// its process group, outlive its parent or clear its environment, so any one of
// the three makes it a member.
type group struct {
	leader    int          // the program's process ID, and that of its process group
	first     *os.Process  // the leader, in a form that is safe to signal after its end; nil in the janitor
	tag       string       // of no other group on this machine
	strangers map[int]bool // the processes that were there before
	known     map[int]bool // the members at the last look
	orphanCPU time.Duration
}

func newGroup() (*group, error) {
	groupsRunning.Add(1)
	// The tag's length is fixed, since the size of a program's environment can change its speed.
	tag := fmt.Sprintf("%08x.%016x.%08x;", os.Getpid(), time.Now().UnixNano(), groupsStarted.Add(1))
	supervisor.tell(notice{Tag: tag})
	g := &group{tag: tag, strangers: map[int]bool{}}
	for _, pid := range processIDs() {
		g.strangers[pid] = true
	}
	return g, nil
}

func (g *group) start(cmd *exec.Cmd, foreground bool) error {
	cmd.Env = append(cmd.Env, tagVariable+"="+os.Getenv(tagVariable)+g.tag)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: !foreground, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return err
	}
	g.first, g.leader = cmd.Process, cmd.Process.Pid
	supervisor.tell(notice{Tag: g.tag, Leader: g.leader})
	return nil
}

func (g *group) release() {
	supervisor.tell(notice{Tag: g.tag, Ended: true})
	groupsRunning.Add(-1)
}

func (g *group) isLeader(pid int) bool { return pid != 0 && pid == g.leader }

// hasAdopted reports whether p is an orphan that can only have come from this group.
// What this process starts without a Command stays in its own process group.
func (g *group) hasAdopted(p process) bool {
	return supervisor != nil && p.parent == os.Getpid() && p.group != syscall.Getpgrp() && groupsRunning.Load() == 1
}

// members returns the group's processes as they are now. It is unsure if a newcomer could not be told: one
// that has ended as it looked may have left a child, and one that is loading a program shows no tag.
func (g *group) members() (members []process, unsure bool) {
	var others []process
	strangers := make(map[int]bool, len(g.strangers)) // anew, since an ID that is given up can be used again
	for _, pid := range processIDs() {
		if g.strangers[pid] {
			strangers[pid] = true
		} else if p, alive := readProcess(pid); alive {
			others = append(others, p)
		} else {
			unsure = true
		}
	}
	known := map[int]bool{}
	add := func(p process) {
		known[p.id] = true
		members = append(members, p)
	}
	for _, p := range others {
		if g.known[p.id] || g.isLeader(p.id) || g.isLeader(p.group) || g.hasAdopted(p) {
			add(p)
			continue
		}
		environment, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", p.id))
		if bytes.Contains(environment, []byte(g.tag)) {
			add(p)
		}
		isKernels := p.group == 0
		unsure = unsure || p.busy && !isKernels && len(environment) == 0 && !os.IsPermission(err)
	}
	for i := 0; i < len(members); i++ { // the list grows as relatives are found
		for _, p := range others {
			if !known[p.id] && (p.parent == members[i].id || p.group == members[i].id) {
				add(p)
			}
		}
	}
	g.strangers, g.known = strangers, known
	return members, unsure
}

// killTime bounds the wait for a process that cannot be ended, such as another user's.
const killTime = 400 * time.Millisecond

// kill ends every member. It looks again until none is left, since one may start another as it is ended.
func (g *group) kill() {
	for deadline := time.Now().Add(killTime); ; time.Sleep(time.Millisecond) {
		members, unsure := g.members() // before any parent is gone
		if g.first != nil {            // this much works even without /proc
			syscall.Kill(-g.leader, syscall.SIGKILL)
			g.first.Kill()
		}
		left := unsure
		for _, p := range members {
			syscall.Kill(p.id, syscall.SIGKILL)
			isOurOrphan := p.parent == os.Getpid() && !g.isLeader(p.id)
			if isOurOrphan {
				g.collect(p.id)
			}
			left = left || !p.ended || isOurOrphan
		}
		if !left || time.Now().After(deadline) {
			return
		}
	}
}

// collect takes an adopted process that has ended out of the kernel's table, and adds up its time.
func (g *group) collect(pid int) {
	var usage syscall.Rusage
	if collected, _ := syscall.Wait4(pid, nil, syscall.WNOHANG, &usage); collected == pid {
		g.orphanCPU += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
}

// A process is what /proc says of one.
type process struct {
	id, parent, group int
	busy              bool // and not asleep
	ended             bool // and waits for its parent to collect it
}

func processIDs() (pids []int) {
	dir, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0)
	for _, name := range names {
		if pid, err := strconv.Atoi(name); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

func readProcess(pid int) (p process, alive bool) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	afterName := stat[bytes.LastIndexByte(stat, ')')+1:] // the name may hold anything
	var state string
	_, err := fmt.Sscan(string(afterName), &state, &p.parent, &p.group)
	p.id, p.busy, p.ended = pid, state == "R" || state == "D", state == "Z"
	return p, err == nil
}
