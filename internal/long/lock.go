package long

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/nqueens/nqueens/internal/sys/safefile"
)

// ErrInUse says that another process has the checkpoint.
var ErrInUse = errors.New("is in use by another process: wait for it to end, or stop it")

// tryLock is a variable so that tests can play other file systems.
var tryLock = (*flock.Flock).TryLock

// lockFile locks a checkpoint, or else warns that the file system has no locks. Saving
// replaces the checkpoint, so the lock is on a file beside it. The lock only spares repeated
// work: each save is a whole and exact state, whichever process wrote it.
func (c *SavedCount) lockFile(path string) error {
	lockPath := safefile.Beside(safefile.Resolve(path), ".lock")
	for {
		lock, locked, err := openLock(lockPath)
		switch {
		case lacksLocks(err):
			c.Warning = fmt.Sprintf("%s cannot be locked (%v). The count stays exact, but a second process on the file would repeat its work.", path, safefile.Cause(err))
			c.lock = lock
			return nil
		case err != nil && exists(lockPath):
			return fmt.Errorf("cannot lock %s: %w: remove that file if no count is using %s", lockPath, safefile.Cause(err), path)
		case err != nil:
			return fmt.Errorf("cannot write %s: %w", path, safefile.Cause(err))
		case !locked:
			return fmt.Errorf("%s %w", path, ErrInUse)
		}
		// The last holder removes the lock file as it leaves. A lock on that one would exclude nobody.
		held, err := lock.Stat()
		if current, statErr := os.Stat(lockPath); err != nil || statErr == nil && os.SameFile(held, current) {
			c.lock = lock
			return nil
		}
		lock.Close()
	}
}

// openLock opens the lock file for writing, which NFS needs for a lock. One that
// another user left may only be readable, and other file systems need no more.
func openLock(path string) (lock *flock.Flock, locked bool, err error) {
	lock = flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	locked, err = tryLock(lock)
	if errors.Is(err, fs.ErrPermission) && exists(path) {
		lock = flock.New(path, flock.SetFlag(os.O_RDONLY))
		locked, err = tryLock(lock)
	}
	return lock, locked, err
}

// lacksLocks recognises a file system without locks, such as Lustre mounted with noflock, or NFS without its lock daemon.
func lacksLocks(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
