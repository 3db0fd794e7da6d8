package long

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/gofrs/flock"
	"github.com/kballard/go-shellquote"

	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

// A SavedCount is a count whose store is a checkpoint file.
type SavedCount struct {
	*counting.Count
	// Warning, if not empty, says that the checkpoint could not be locked.
	Warning string
	lock    *flock.Flock // nil if there is nothing to save
}

// Open checks a request, and locks and reads the checkpoint at path. With an
// empty path nothing is saved. Open changes no checkpoint. Close the result.
func Open(r counting.Request, path string) (*SavedCount, error) {
	r.Stored = path != ""
	if !r.Stored {
		c, err := counting.Begin(r)
		return &SavedCount{Count: c}, err
	}
	// A file that is finished or refused needs no lock, and so no right to write.
	c, err := resume(r, path)
	if err != nil {
		return nil, err
	}
	if c != nil && c.Finished() {
		return &SavedCount{Count: c}, nil
	}
	saved := new(SavedCount)
	if err := saved.lockFile(path); err != nil {
		return nil, err
	}
	saved.Count, err = resume(r, path) // again: the last holder may have saved since
	if saved.Count == nil && err == nil {
		saved.Count, err = counting.Begin(r)
	}
	if err != nil {
		saved.Close()
		return nil, err
	}
	target := safefile.Resolve(path)
	safefile.RemoveStrays(target)
	saved.Store = func(s State) error { return safefile.Replace(target, Encode(s)) }
	return saved, nil
}

// resume returns the count that the checkpoint holds, or nil if there is no such file.
func resume(r counting.Request, path string) (*counting.Count, error) {
	saved, err := Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return counting.Resume(r, saved, path)
}

// Run is that of counting.Count, and keeps an interrupt from ending the process before the last save.
func (c *SavedCount) Run(ctx context.Context, options counting.Options) error {
	if c.lock != nil {
		defer exit.Hold()()
	}
	return c.Count.Run(ctx, options)
}

// Close releases the checkpoint.
func (c *SavedCount) Close() {
	if c.lock != nil {
		os.Remove(c.lock.Path()) // Windows refuses, and the file does no harm
		c.lock.Close()
	}
}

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

// ResumeCommand is this process's command, as the user would type it again.
func ResumeCommand() string {
	build, _ := debug.ReadBuildInfo()
	_, notAtRoot := os.Stat("cmd/nqueens")
	words := slices.Concat(programWords(os.Args[0], build, notAtRoot == nil), os.Args[1:])
	return quoteCommand(words, runtime.GOOS)
}

// programWords returns the words that start the program again. What go run
// builds does not last, so for that they are the go run command.
func programWords(program string, build *debug.BuildInfo, atCheckoutRoot bool) []string {
	switch {
	case !gotool.BuiltByGoRun(program) || build == nil:
		return []string{program}
	case build.Main.Sum != "": // only a downloaded module has a checksum
		return []string{"go", "run", build.Path + "@" + build.Main.Version}
	case atCheckoutRoot:
		return []string{"go", "run", "./cmd/nqueens"}
	}
	return []string{"go", "run", build.Path}
}

// quoteCommand joins words for the shell of an operating system. On Windows a
// backslash is an ordinary character, and double quotes suit both cmd and PowerShell.
func quoteCommand(words []string, system string) string {
	if system != "windows" {
		return shellquote.Join(words...)
	}
	quoted := slices.Clone(words)
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " \t&|<>^(){};,'#") {
			quoted[i] = `"` + word + `"`
		}
	}
	return strings.Join(quoted, " ")
}
