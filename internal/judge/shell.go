package judge

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/nqueens/nqueens/internal/sys/input"
)

// shellAdvice is for a command that has failed. It says how to run it if it was
// written for a shell, and is otherwise empty. Until then such words are a program's own affair.
func shellAdvice(command []string) string {
	if len(command) == 0 {
		return ""
	}
	// A redirection, a pipe, a list or an expansion. A word with a space in it was quoted, and is meant as it is.
	syntax := regexp.MustCompile(`^(\d?[<>]|&|~/)\S*$|^\S*(\||&&|\$[\w({])\S*$|^\S*;$`)
	words := slices.Concat(strings.Fields(command[0]), command[1:])
	at := slices.IndexFunc(words, syntax.MatchString)
	if len(words) > 0 && regexp.MustCompile(`^\w+=`).MatchString(words[0]) {
		at = 0
	}
	if at < 0 {
		return ""
	}
	special := input.Quote(words[at], 40)
	for i, word := range words {
		if strings.ContainsAny(word, " \t") {
			words[i] = shellquote.Join(word)
		}
	}
	line := strings.Join(words, " ")
	inShell := shellquote.Join("sh", "-c", line)
	if runtime.GOOS == "windows" {
		inShell = "cmd /c '" + line + "'"
	}
	return fmt.Sprintf("no shell is used, so %s is an ordinary word. For a shell, give the command as: %s", special, input.Printable(inShell))
}
