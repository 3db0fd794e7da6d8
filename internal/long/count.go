package long

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/gofrs/flock"

	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/sys/exit"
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
