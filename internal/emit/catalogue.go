package emit

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"
	"text/template"
)

// An Entry describes one rung: what the catalogue says of it, and which of its code is generated.
type Entry struct {
	Name, Parent, Idea string
	// QuickN is the largest size that it counts in about a second, on one core.
	QuickN int
	// Added says that a user added the rung: it has a folder, and no row in the generator's table.
	Added bool
	// Rank orders the rungs that may be chosen without being named: the highest is
	// the fastest on large boards. A rung of rank 0 is never chosen.
	Rank int
	// DefaultFromN is the size from which it beats every rung of a lower rank, or
	// 0 if it is chosen only to resume a checkpoint of its scheme.
	DefaultFromN int
	// Role is the part that it plays for the harness, if any.
	Role *Role

	// Spec is set for a backtracking rung, whose solver and twin are both generated from it.
	Spec *Spec
	// Assembly has an emitter for each architecture on which the rung has kernels.
	Assembly []Emitter
	// Driver is the package, below internal/solver, whose types those kernels use.
	Driver string
	// Probes is set for a rung that joins half boards. It returns probes.go, given the rung's name.
	Probes func(name string) ([]byte, error)
}

// Files returns the generated files of the rung's package, by their names.
func (e Entry) Files() (files map[string][]byte, err error) {
	switch {
	case e.Spec != nil:
		files, err = backtrackerFiles(e.Name, *e.Spec)
	case e.Assembly != nil:
		files, err = assemblyFiles(e.Name, e.Driver, e.Assembly)
	default:
		files = map[string][]byte{}
	}
	if err == nil && e.Probes != nil {
		files["probes.go"], err = e.Probes(e.Name)
	}
	return files, err
}

// A Role is a part that one rung plays, and the catalogue's variable for that rung.
type Role struct{ Variable, Comment string }

// The roles.
var (
	Textbook = &Role{"Textbook", "is the rung that all others are measured against."}
	Standard = &Role{"Standard", "is the plain, quick backtracker: it lists solutions in lexical\n// order, is measured twice to show the noise, and is where a new rung starts."}
)

// CataloguePath is the one generated file that depends on the rungs that users add.
const CataloguePath = "internal/catalogue/rungs.go"

//go:embed catalogue.go.tmpl
var catalogueTemplate string

// Catalogue returns the text of that file.
func Catalogue(entries []Entry) ([]byte, error) {
	ranked := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Rank == 0 })
	slices.SortStableFunc(ranked, func(a, b Entry) int { return cmp.Compare(b.Rank, a.Rank) })
	file := template.Must(template.New("catalogue").Funcs(template.FuncMap{"twinVariable": twinVariable}).Parse(catalogueTemplate))
	var s source
	if err := file.Execute(&s.buf, map[string]any{"Header": Header, "Module": Module, "Entries": entries, "Ranked": ranked}); err != nil {
		return nil, err
	}
	return s.formatted()
}

// Stem starts the catalogue's identifiers for a rung. Whatever a user calls a rung, they clash with none of ours.
func (e Entry) Stem() string {
	if e.Added {
		return "added" + e.Name
	}
	return e.Name
}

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
