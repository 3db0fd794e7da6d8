//go:build unix

package long

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

// failLocks makes the next attempts to lock fail with the given errors.
func failLocks(t *testing.T, errs ...error) {
	usual := tryLock
	t.Cleanup(func() { tryLock = usual })
	tryLock = func(lock *flock.Flock) (bool, error) {
		if len(errs) == 0 {
			return usual(lock)
		}
		err := errs[0]
		errs = errs[1:]
		return false, err
	}
}

func TestTwoCountsFinishWhereNoLockExcludesThem(t *testing.T) {
	for _, errno := range []error{syscall.ENOSYS, syscall.ENOLCK, syscall.EOPNOTSUPP} {
		failLocks(t, errno, errno)
		path := filepath.Join(t.TempDir(), "shared")
		var counts sync.WaitGroup
		for range 2 {
			c, err := Open(counting.Request{N: 12, Variant: catalogue.Standard.Name}, path)
			if err != nil {
				t.Fatalf("%v: %v", errno, err)
			}
			if c.lock != nil && !strings.Contains(c.Warning, "cannot be locked") {
				t.Errorf("%v: the warning is %q", errno, c.Warning)
			}
			counts.Go(func() {
				defer c.Close()
				if err := c.Run(t.Context(), counting.Options{Jobs: 1, SaveEvery: time.Microsecond}); err != nil || c.Sum.String() != "14200" {
					t.Errorf("%v: got %v, %v", errno, c.Sum, err)
				}
			})
		}
		counts.Wait()
		if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
			t.Errorf("%v: the files are %v", errno, left)
		}
	}
}

func TestAnotherUsersStaleLock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "inherited")
	lockPath := writeFile(t, safefile.Beside(path, ".lock"), nil)
	failLocks(t, fs.ErrPermission, fs.ErrPermission)
	if _, err := Open(counting.Request{N: 8}, path); err == nil || !strings.Contains(err.Error(), lockPath) {
		t.Errorf("one that cannot be read: got %v", err)
	}
	failLocks(t, fs.ErrPermission)
	if got := finish(t, counting.Request{N: 8}, path); got != 92 {
		t.Errorf("one that can only be read: got %d", got)
	}
}
