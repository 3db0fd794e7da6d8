// Package safefile replaces files so that a crash leaves the old content or the new, never a mixture.
package safefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

// Write replaces the content of path with a command's output, by way of a
// temporary file beside it. After an interrupt it leaves the file as it was.
func Write(path string, data []byte) error {
	if exit.Interrupted() {
		return context.Canceled
	}
	if isStream(path) {
		return describe(path, appendTo(path, data))
	}
	return Replace(path, data)
}

// isStream reports whether path is to be written to, not replaced: a device, a
// pipe, or a name such as /dev/stdout for whatever the shell has opened.
func isStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	dir, _ := filepath.EvalSymlinks(filepath.Dir(path))
	namesDescriptor := dir == "/dev/fd" || strings.HasPrefix(dir, "/proc/")
	return !info.Mode().IsRegular() || namesDescriptor || standardStream(path) != nil
}

// firstStdout is standard output even in a program that has pointed os.Stdout elsewhere.
var firstStdout = os.NewFile(uintptr(syscall.Stdout), "/dev/stdout")

// standardStream returns standard output or standard error if path leads to the same file, and otherwise nil.
func standardStream(path string) *os.File {
	info, err := os.Stat(path)
	for _, stream := range []*os.File{os.Stdout, firstStdout, os.Stderr} {
		if open, openErr := stream.Stat(); err == nil && openErr == nil && os.SameFile(info, open) {
			return stream
		}
	}
	return nil
}

func appendTo(path string, data []byte) error {
	// Opened again, the file would have a second position, and the two would overwrite each other's text.
	if stream := standardStream(path); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}

// Replace is Write for a regular file that is to be saved even after an
// interrupt. Several processes may replace one file at once, and the last one wins.
func Replace(path string, data []byte) error {
	defer exit.Hold()()
	target := Resolve(path)
	err := replace(target, data)
	if errors.Is(err, fs.ErrNotExist) { // another process's RemoveStrays may have taken the temporary file
		err = replace(target, data)
	}
	return describe(path, err)
}

// A temporary file is called .NAME.TAG.tmp, where the tag is random hexadecimal digits.
const tagLength = 8

func replace(path string, data []byte) error {
	temporary := Beside(path, fmt.Sprintf(".%0*x.tmp", tagLength, rand.Uint32()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		file.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	_, err = file.Write(data)
	err = cmp.Or(err, file.Sync(), file.Close())
	if err == nil {
		// On Windows a virus scanner may hold either file for a moment. This tries again, as the go command does.
		err = robustio.Rename(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
		return err
	}
	// This makes the rename durable. Where it fails, a power cut brings back the old content, whole.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		dir.Sync()
		dir.Close()
	}
	return nil
}

// Beside names a hidden companion of a file, which a shell's * leaves out.
func Beside(path, suffix string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+suffix)
}

// RemoveStrays removes the temporary files that crashes have left beside path.
func RemoveStrays(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		rest, isCompanion := strings.CutPrefix(entry.Name(), "."+filepath.Base(path)+".")
		tag, isTemporary := strings.CutSuffix(rest, ".tmp")
		if isCompanion && isTemporary && len(tag) == tagLength && strings.Trim(tag, "0123456789abcdef") == "" {
			os.Remove(Beside(path, "."+rest))
		}
	}
}

// Check says whether Write is likely to succeed, so that long work need not find out last.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return describe(path, errors.New("it is a directory"))
	}
	if isStream(path) {
		return nil
	}
	probe, err := os.CreateTemp(filepath.Dir(Resolve(path)), ".nqueens-*")
	if err != nil {
		return describe(path, err)
	}
	probe.Close()
	return os.Remove(probe.Name())
}

// Resolve follows symbolic links, even to a file that does not exist yet, so
// that a write replaces the file and not the link to it.
func Resolve(path string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}

// Cause strips the operation and path from a file error, for a message that names the file itself.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if renameErr, ok := errors.AsType[*os.LinkError](err); ok {
		return renameErr.Err
	}
	return err
}

func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, Cause(err))
}
