// Package scaffold starts a user's rung: a folder in variants, with a copy of
// its parent's code and a doc.go to fill in. go generate finds it there.
package scaffold

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// A Draft is a new rung that is not yet written.
type Draft struct {
	name, parent string
	root         string            // of the checkout
	files        map[string][]byte // by their names in the folder
}

// CheckName refuses a name that no checkout could give to a new rung.
func CheckName(name string) error {
	if isBuiltIn(strings.ToLower(name)) {
		return fmt.Errorf("the name %s is taken by one of the ladder's own rungs: choose another", name)
	}
	if err := emit.CheckName(name); err != nil {
		return fmt.Errorf("%s cannot name a rung: %w", input.Quote(name, 40), err)
	}
	return nil
}

// New drafts a copy of parent in the checkout at root. It goes by the folders
// that are there, so parent may be a rung that this binary was built without.
func New(root, name, parent string) (*Draft, error) {
	if err := checkFree(root, name); err != nil {
		return nil, err
	}
	variants := os.DirFS(filepath.Join(root, "variants"))
	entries, err := fs.ReadDir(variants, ".")
	if err != nil {
		return nil, fmt.Errorf("cannot read the checkout's variants folder: %w", err)
	}
	var plain, vector []string // the rungs without and with assembly
	for _, entry := range entries {
		switch folder := entry.Name(); {
		case !entry.IsDir() || !isBuiltIn(folder) && emit.CheckName(folder) != nil:
		case has(variants, folder, "*.s"):
			vector = append(vector, folder)
		case has(variants, folder, "*.go"):
			plain = append(plain, folder)
		}
	}
	if !slices.Contains(plain, parent) {
		problem := "unknown variant " + input.Quote(parent, 40)
		if slices.Contains(vector, parent) {
			problem = "variant " + parent + " has its kernel in assembly, and only plain Go is copied"
		}
		return nil, fmt.Errorf("%s: choose from %s", problem, strings.Join(plain, ", "))
	}
	files, err := copyCode(variants, parent, name)
	if err != nil {
		return nil, err
	}
	files["doc.go"] = fmt.Appendf(nil, docFormat, name, parent, "A copy of "+parent+", still without an idea of its own.")
	return &Draft{name: name, parent: parent, root: root, files: files}, nil
}

func isBuiltIn(name string) bool {
	rung, err := catalogue.Lookup(name)
	return err == nil && !rung.Added
}

// has reports whether a folder holds a file that matches pattern.
func has(variants fs.FS, folder, pattern string) bool {
	matches, _ := fs.Glob(variants, folder+"/"+pattern)
	return len(matches) > 0
}

// docFormat takes the rung's name, its parent and its idea.
const docFormat = `// Package %[1]s starts as a copy of %[2]s.
//
// The bottleneck: say where %[2]s spends its time.
//
// The change: say what this rung does instead.
//
// The cost: say what it pays for that.
package %[1]s

// go generate reads these. Run it again when you change them.
const (
	// Parent is the rung that this one is compared with.
	Parent = %[2]q
	// Idea is the change in one line, for tables and the report.
	Idea = %[3]q
)
`

// Write creates the folder: whole or, if it fails or ctx ends, not at all.
func (d *Draft) Write(ctx context.Context) error { return write(ctx, d.root, d.name, d.files) }

// NextSteps tells the user what was written, and what to do with it.
func (d *Draft) NextSteps() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Wrote variants/%s, a copy of %s: %s.\n", d.name, d.parent, strings.Join(slices.Sorted(maps.Keys(d.files)), ", "))
	out.WriteString("Put your idea into the code, and describe it in doc.go.\n")
	if d.files["sizes.go"] != nil {
		out.WriteString("Each board size has a search function of its own. solver.go shows one, and\nsizes.go has the others: change the sizes that you will measure.\n")
	}
	fmt.Fprintf(&out, `Then, in %[3]s:

  go generate && go test ./...
  go run ./cmd/nqueens compare %[2]s %[1]s
  go run ./cmd/nqueens inspect %[1]s

To remove the rung, delete its folder and run go generate.
`, d.name, d.parent, input.Printable(d.root))
	return out.String()
}

// Parents returns the rungs of this binary that can be copied, for shell completion.
func Parents() []string {
	var names []string
	for _, rung := range catalogue.All() {
		if rung.Needs == nil {
			names = append(names, rung.Name)
		}
	}
	return names
}
