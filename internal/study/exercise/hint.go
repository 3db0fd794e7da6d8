package exercise

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

// hintsFile holds the hints that a student has been given. It is in the rung's folder, and goes with it.
const hintsFile = "hints.txt"

func (e Exercise) folder(root string) string { return filepath.Join(root, "variants", e.Name) }

func (e Exercise) checkStarted(root string) error {
	_, err := os.Stat(e.folder(root))
	if errors.Is(err, fs.ErrNotExist) {
		return exit.Usage(fmt.Errorf("the exercise %s is not started: run nqueens exercise start %[1]s", e.Name))
	}
	return err
}

// Hint returns one more hint than last time. After the last, it returns them all.
func (e Exercise) Hint(root string) (string, error) {
	hints := e.notes("hint")
	label := func(i int) string { return fmt.Sprintf("Hint %d of %d: ", i+1, len(hints)) }
	for i := range hints {
		hints[i] = label(i) + hints[i]
	}
	if e.checkStarted(root) != nil {
		return hints[0] + "Start the exercise to get the others.\n", nil
	}

	path := filepath.Join(e.folder(root), hintsFile)
	given, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	for i, hint := range hints {
		if !strings.Contains(string(given), label(i)) {
			return hint, os.WriteFile(path, append(given, hint...), 0o666)
		}
	}
	return fmt.Sprintf("%sThere are no more. Our answer is %s.\n", strings.Join(hints, ""), e.answerPath()), nil
}
