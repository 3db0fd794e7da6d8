package results

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/nqueens/nqueens/internal/sys/safefile"
)

// StandardInput is the path that stands for standard input.
const StandardInput = "-"

const maxFileSize = 32 << 20

// signalDelay is ample time for a signal that has been sent to reach its handler.
const signalDelay = 100 * time.Millisecond

// Name is what messages call the file at path.
func Name(path string) string {
	if path == StandardInput {
		return "standard input"
	}
	return path
}

// ReadFile reads a file of benchmark results, or standard input.
func ReadFile(path string) (*File, error) {
	data, err := readAll(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", Name(path), safefile.Cause(err))
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s is larger than %d MiB: give a file of benchmark results", Name(path), maxFileSize>>20)
	}
	file, err := ParseFile(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w", Name(path), err)
	}
	return file, nil
}

// readAll reads to the end, or to one byte past the limit.
func readAll(path string) ([]byte, error) {
	source := os.Stdin
	if path != StandardInput {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, maxFileSize+1))
	// Ctrl-C also kills a pipe's writer, and the end of the input can arrive before
	// the signal does. Without this wait, half of a run would pass for all of it.
	if info, statErr := source.Stat(); statErr != nil || !info.Mode().IsRegular() {
		time.Sleep(signalDelay)
	}
	return data, err
}
