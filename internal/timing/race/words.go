package race

import (
	"strings"

	"github.com/kballard/go-shellquote"
)

// splitCommand splits a command into words as a shell would, on the system
// named by goos. On Windows a backslash is part of a path, and escapes nothing.
func splitCommand(command, goos string) ([]string, error) {
	if goos == "windows" {
		command = escapeBackslashes(command)
	}
	return shellquote.Split(command)
}

// escapeBackslashes doubles the backslashes that a shell would take as escapes: all outside single quotes.
func escapeBackslashes(command string) string {
	var out strings.Builder
	var quote byte // the mark that opened the quote we are in, or 0
	for _, c := range []byte(command) {
		switch {
		case c == '\\' && quote != '\'':
			out.WriteByte(c)
		case c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		}
		out.WriteByte(c)
	}
	return out.String()
}
