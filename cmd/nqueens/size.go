package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// maxSizeInput is how much input may surround a board size.
const maxSizeInput = 64 << 10

// readSize reads input that holds one board size and nothing else.
func readSize(r io.Reader) (int, error) {
	data := make([]byte, 0, maxSizeInput+1)
	for {
		read, err := r.Read(data[len(data):cap(data)])
		data = data[:len(data)+read]
		text := input.Decode(data)
		if err == nil {
			text = strings.TrimSuffix(text, "\uFFFD") // the first bytes of a character that is still to come
		}
		// A second word is refused at once, so that slow endless input ends too.
		switch words := strings.Fields(text); {
		case len(words) > 1:
			return 0, fmt.Errorf("the input %s holds more than a board size: give one whole number", input.Quote(strings.TrimSpace(text), 20))
		case len(data) > maxSizeInput:
			return 0, fmt.Errorf("the input is longer than %d KiB: give one board size", maxSizeInput>>10)
		case err == io.EOF && len(words) == 0:
			return 0, errors.New("the input is empty: give a board size, as in: echo 8 | nqueens")
		case err == io.EOF:
			return counting.ParseSize(words[0])
		case err != nil:
			return 0, fmt.Errorf("cannot read the board size: %w", err)
		}
	}
}
