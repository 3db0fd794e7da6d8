package child

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// janitorFlag is the command line of a janitor: a second copy of this
// program, which ends the groups that are still running once the first is gone.
const janitorFlag = "--end-processes-left-behind"

// A janitor never reaches main, or the rungs' packages.
func init() {
	if len(os.Args) == 2 && os.Args[1] == janitorFlag {
		serveAsJanitor()
		os.Exit(0)
	}
}

// A notice tells the janitor that a group has begun or ended.
type notice struct {
	Tag    string
	Leader int // 0 until it has started
	Ended  bool
}

func serveAsJanitor() {
	leaders := map[string]int{}
	io.Copy(&Inbox[notice]{OnPrint: func(string) {}, OnMessage: func(n notice) {
		leaders[n.Tag] = n.Leader
		if n.Ended {
			delete(leaders, n.Tag)
		}
	}}, os.Stdin)
	for tag, leader := range leaders {
		(&group{tag: tag, leader: leader}).kill()
	}
}

// supervisor is set by Supervise. It is nil in a program that uses this module as a library.
var supervisor *supervision

type supervision struct {
	once    sync.Once
	janitor *exec.Cmd
	// lifeline is the janitor's input. The kernel closes it however this process ends.
	lifeline io.WriteCloser
}

// Supervise makes sure of two more things, which a library has no right to do. This
// process adopts orphans, and so finds even one that has left its group and cleared
// its environment. And a janitor ends all the processes of every Command if this process
// is killed. Call it before the first Start, and finish before the exit.
func Supervise() (finish func()) {
	supervisor = new(supervision)
	return supervisor.finish
}

// tell passes a notice to the janitor, if there is one.
func (s *supervision) tell(n notice) {
	if s == nil {
		return
	}
	s.once.Do(s.begin)
	if s.janitor != nil {
		Send(s.lifeline, n)
	}
}

// begin waits for the first Start, so that other commands pay nothing. Where a step fails, the tags and groups still hold.
func (s *supervision) begin() {
	unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	self, _ := os.Executable() // without it, Start fails
	janitor := exec.Command(self, janitorFlag)
	janitor.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of the terminal's signals
	lifeline, err := janitor.StdinPipe()
	if err == nil && janitor.Start() == nil {
		s.janitor, s.lifeline = janitor, lifeline
	}
}

func (s *supervision) finish() {
	s.once.Do(func() {})
	if s.janitor != nil {
		s.lifeline.Close()
		s.janitor.Wait()
	}
}
