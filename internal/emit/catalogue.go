package emit

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
)

// An Entry is what the catalogue says of one rung, besides what its package does.
type Entry struct {
	Name, Parent, Idea string
	// QuickN is the largest size that it counts in about a second, on one core.
	QuickN int
	// Added says that a user added the rung: it has a folder, and no row in the generator's table.
	Added bool
	// HasTwin says that internal/solver/twins has a twin for it.
	HasTwin bool
	// Rank orders the rungs that may be chosen without being named: the highest is
	// the fastest on large boards. A rung of rank 0 is never chosen.
	Rank int
	// DefaultFromN is the size from which it beats every rung of a lower rank, or
	// 0 if it is chosen only to resume a checkpoint of its scheme.
	DefaultFromN int
	// Role is the part that it plays for the harness, if any.
	Role *Role
}

// A Role is a part that one rung plays, and the catalogue's variable for that rung.
type Role struct{ Variable, Comment string }

// The roles.
var (
	Textbook  = &Role{"Textbook", "is the rung that all others are measured against."}
	Standard  = &Role{"Standard", "is the plain, quick backtracker: it lists solutions in lexical\n// order, is measured twice to show the noise, and is where a new rung starts."}
	Universal = &Role{"Universal", "counts every size on every machine."}
)

// CataloguePath is the one generated file that depends on the rungs that users add.
const CataloguePath = "internal/catalogue/rungs.go"

// Catalogue returns the text of that file.
func Catalogue(entries []Entry) ([]byte, error) {
	var s source
	s.line("%s\n\npackage catalogue\n", Header)
	// Each import is renamed, so that no rung's name can clash with another name here.
	s.line("import (")
	s.line("%q", Module+"/internal/solver/twins")
	for _, e := range entries {
		if !e.Added {
			s.importRung(e)
		}
	}
	s.line(")")
	s.importAdded(entries)

	s.line("\n// rungs is the ladder, from the bottom up.")
	s.rungList("rungs", entries)
	s.choices(entries)
	for _, e := range entries {
		if e.Role != nil {
			s.line("\n// %s %s\nvar %[1]s = %[3]sRung", e.Role.Variable, e.Role.Comment, e.Name)
		}
	}
	for _, e := range entries {
		s.entry(e)
	}
	text, err := s.formatted()
	linesBefore := bytes.Count(text[:bytes.Index(text, []byte(trueLines))+1], []byte("\n"))
	return bytes.Replace(text, []byte(trueLines+"1\n"), fmt.Appendf(nil, "%s%d\n", trueLines, linesBefore+2), 1), err
}

// stem starts the catalogue's identifiers for a rung. Whatever a user calls a rung, they clash with none of ours.
func (e Entry) stem() string {
	if e.Added {
		return "added" + e.Name
	}
	return e.Name
}

func (s *source) importRung(e Entry) { s.line("%sCode %q", e.stem(), Module+"/variants/"+e.Name) }

// trueLines starts the directive that gives the catalogue's lines their own positions back.
const trueLines = "//line rungs.go:"

// importAdded imports users' rungs. Once a folder is deleted no code of ours can be
// built, and all that Go shows of ours is the position of the import. So that has the advice.
func (s *source) importAdded(entries []Entry) {
	added := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return !e.Added })
	if len(added) == 0 {
		return
	}
	s.line("\n// If one of these folders is gone, the directive puts advice into Go's message.")
	s.line("import (")
	s.line("//line ../../the catalogue is stale; run go generate, not go get:1")
	for _, e := range added {
		s.importRung(e)
	}
	s.line(")")
	s.line("\n%s1", trueLines)
}

func (s *source) rungList(name string, entries []Entry) {
	s.block("var "+name+" = []*Rung", func() {
		for _, e := range entries {
			s.line("%sRung,", e.stem())
		}
	})
}

// choices writes the lists that the default rungs are chosen from.
func (s *source) choices(entries []Entry) {
	ranked := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Rank == 0 })
	slices.SortStableFunc(ranked, func(a, b Entry) int { return cmp.Compare(b.Rank, a.Rank) })
	s.line("\n// preferred has the rungs that may be chosen without being named, the fastest first.")
	s.rungList("preferred", ranked)
	s.line("\n// winners has those that are the default at some size, on some machine.")
	s.block("var winners = []winner", func() {
		for _, e := range ranked {
			if e.DefaultFromN > 0 {
				s.line("{rung: %sRung, fromN: %d},", e.Name, e.DefaultFromN)
			}
		}
	})
}

func (s *source) entry(e Entry) {
	s.blank()
	s.block("var "+e.stem()+"Rung = &Rung", func() {
		s.line("Name: %q,", e.Name)
		if e.Parent != "" {
			s.line("Parent: %q,", e.Parent)
		}
		s.line("Idea: %q,", e.Idea)
		if e.Added {
			s.line("Added: true,")
			s.line("QuickN: min(%d, %sCode.Rung.Solver().MaxN),", e.QuickN, e.stem())
		} else {
			s.line("QuickN: %d,", e.QuickN)
		}
		s.line("Solver: %sCode.Rung.Solver(),", e.stem())
		s.line("Count: %sCode.Count,", e.stem())
		if e.HasTwin {
			s.line("Twin: twins.%s,", twinVariable(e.Name))
		}
	})
}
