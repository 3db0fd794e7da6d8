package gotool

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"github.com/nqueens/nqueens/internal/sys/child"
)

const (
	scratchPrefix = "nqueens-scratch-"
	// lockName is the file in a scratch folder that its process keeps locked.
	// The system drops the lock when the process ends, however it ends.
	lockName = ".lock"
	// lockedName is made once the lock is held, so that a folder is not taken for abandoned while it is being made.
	lockedName = ".locked"
)

// A Scratch is a temporary folder in which programs may run.
// If its process is killed, the next process that makes one removes it.
type Scratch struct {
	Dir  string // absolute, and without symbolic links
	lock *flock.Flock
}

// goTmpDir asks the go command, since go env -w can set GOTMPDIR too.
var goTmpDir = sync.OnceValue(func() string {
	ask := child.Command{Args: []string{"go", "env", "GOTMPDIR"}, Env: []string{"GOTOOLCHAIN=local"}}
	out, _, _ := Run(context.Background(), ask) // without an answer, the system's folder serves
	return strings.TrimSpace(string(out))
})

var sweepOnce sync.Once

// NewScratch makes a scratch folder. Like the go command it prefers GOTMPDIR,
// which people set where the usual folder forbids running.
func NewScratch() (*Scratch, error) {
	parent, err := RealPath(cmp.Or(os.Getenv("GOTMPDIR"), goTmpDir(), os.TempDir()))
	if err != nil {
		return nil, fmt.Errorf("no temporary folder: %w", err)
	}
	sweepOnce.Do(func() { sweep(parent) })
	dir, err := os.MkdirTemp(parent, scratchPrefix)
	if err != nil {
		return nil, err
	}
	s := scratchAt(dir)
	// Where the file system has no locks, the folder serves as well, but nobody sweeps it.
	if locked, _ := s.lock.TryLock(); locked {
		os.WriteFile(filepath.Join(dir, lockedName), nil, 0o600)
	}
	return s, nil
}

func scratchAt(dir string) *Scratch {
	return &Scratch{dir, flock.New(filepath.Join(dir, lockName))}
}

// Remove removes the folder and all that is in it.
func (s *Scratch) Remove() error {
	s.lock.Close() // Windows removes no open file
	return os.RemoveAll(s.Dir)
}

// sweep removes the scratch folders in parent whose processes have ended.
func sweep(parent string) {
	entries, _ := os.ReadDir(parent) // a folder that is missed now is found next time
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), scratchPrefix) {
			continue
		}
		s := scratchAt(filepath.Join(parent, entry.Name()))
		if _, err := os.Stat(filepath.Join(s.Dir, lockedName)); err != nil {
			continue
		}
		if abandoned, _ := s.lock.TryLock(); abandoned {
			s.Remove()
		}
	}
}
