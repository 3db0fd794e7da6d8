package emit

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// maxNameLength keeps the columns of tables readable.
const maxNameLength = 32

// reservedNames has the well-formed names that no added rung may have, by the reason.
var reservedNames = []struct{ reason, names string }{
	{"the go command gives it a meaning", "main init internal testdata vendor documentation all std cmd tool work"},
	{"benchmark results and checks use it", "control textbook process spec default"},
	{"the project uses it", "nqueens variants"},
	{"Windows keeps it for a device", "con prn aux nul"},
}

// CheckName refuses a name that an added rung cannot have. The name is that of
// a folder on any system, of a Go package, and of a row in benchmark results.
func CheckName(name string) error {
	isLetter := func(r rune) bool { return 'a' <= r && r <= 'z' }
	isOther := func(r rune) bool { return !isLetter(r) && (r < '0' || r > '9') }
	switch {
	case name == "" || !isLetter(rune(name[0])) || strings.ContainsFunc(name, isOther):
		return errors.New("use only a to z and digits, and start with a letter, as in lookahead2")
	case len(name) > maxNameLength:
		return fmt.Errorf("use at most %d characters", maxNameLength)
	case token.IsKeyword(name):
		return errors.New("it is reserved, as a keyword of Go")
	case len(name) == 4 && (name[:3] == "com" || name[:3] == "lpt") && !isLetter(rune(name[3])):
		return errors.New("it is reserved, because Windows keeps it for a device")
	}
	for _, reserved := range reservedNames {
		if slices.Contains(strings.Fields(reserved.names), name) {
			return errors.New("it is reserved, because " + reserved.reason)
		}
	}
	return nil
}
