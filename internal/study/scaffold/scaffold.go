// Package scaffold starts a user's rung: a folder in variants, with code that
// works and a doc.go to fill in. go generate finds it there.
package scaffold

import (
	"embed"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// A Draft is a new rung that is not yet written.
type Draft struct {
	name, parent string
	what         string // says what its code is
	advice       []string
	files        Files
}

// A Starter is a way to start a rung that is no copy of another.
type Starter struct {
	folder, what, advice string
	constants            string // that its doc.go adds
}

// The starters.
var (
	Whole = Starter{
		folder: "ownwhole", what: "one function for the whole board",
		advice:    "Put your solver into solver.go, as func solve(n int) uint64.",
		constants: "// QuickN is the largest size that it counts in about a second. Checks go up to it.\nQuickN = 12\n",
	}
	Split = Starter{
		folder: "ownsplit", what: "a search with units of its own",
		advice: "In solver.go, units cuts the board up and countUnit counts one part.",
	}
	Generator = Starter{
		folder: "owngenerator", what: "a search that a generator of its own writes",
		advice: "Put your idea into generator/main.go, which go generate runs.",
	}
)

// starters has the code of each starter. The underscore keeps it out of ./...
//
//go:embed _starters
var starters embed.FS

// Start drafts a rung from a starter. Its parent is the standard rung.
func Start(name string, starter Starter) (*Draft, error) {
	files, err := copyCode(starters, "_starters/"+starter.folder, name)
	if err != nil {
		return nil, err
	}
	d := &Draft{name: name, parent: catalogue.Standard.Name, what: starter.what, advice: []string{starter.advice}, files: files}
	return d, d.addDoc(starter.constants)
}

// Copy drafts a copy of parent, from the checkout at root. It goes by the folders
// that are there, so parent may be a rung that this binary was built without.
func Copy(root, name, parent string) (*Draft, error) {
	checkout := os.DirFS(root)
	if rungs := rungFolders(checkout); !slices.Contains(rungs, parent) {
		return nil, fmt.Errorf("unknown variant %s: choose from %s", input.Quote(parent, 40), strings.Join(rungs, ", "))
	}
	files, err := copyCode(checkout, "variants/"+parent, name)
	if err != nil {
		return nil, err
	}
	d := &Draft{name: name, parent: parent, what: "a copy of " + parent, advice: []string{"Put your idea into the code."}, files: files}
	if files["sizes.go"] != nil {
		d.advice = append(d.advice, "Each board size has a search function of its own. solver.go shows one, and",
			"sizes.go has the others: change the sizes that you will measure.")
	}
	if plain := plainFormOf(parent); plain != "" {
		if err := d.addPlainForm(checkout, plain); err != nil {
			return nil, err
		}
	}
	return d, d.addDoc("")
}

// rungFolders returns the names of a checkout's folders that are meant as rungs.
func rungFolders(checkout fs.FS) (names []string) {
	solvers, _ := fs.Glob(checkout, "variants/[^._]*/solver.go") // the pattern is sound
	for _, solver := range solvers {
		names = append(names, path.Base(path.Dir(solver)))
	}
	return names
}

// plainFormOf returns the rung that has the kernels of one of our assembly rungs in plain Go, and "" for any other rung.
func plainFormOf(name string) string {
	rung, err := catalogue.Lookup(name)
	if err != nil || rung.Added || rung.Needs == nil {
		return ""
	}
	if plain := plainFormOf(rung.Parent); plain != "" {
		return plain
	}
	return rung.Parent
}

// addPlainForm copies a plain rung into the subfolder twin, to read beside the assembly.
func (d *Draft) addPlainForm(checkout fs.FS, plain string) error {
	files, err := copyCode(checkout, "variants/"+plain, d.name+"/twin")
	for name, text := range files {
		d.files["twin/"+name] = text
	}
	d.advice = append(d.advice, "The folder twin has the same kernels in plain Go, from "+plain+".")
	return err
}

func (d *Draft) addDoc(constants string) (err error) {
	idea := strings.ToUpper(d.what[:1]) + d.what[1:] + ", still without an idea of its own."
	d.files["doc.go"], err = format.Source(fmt.Appendf(nil, docFormat, d.name, d.what, d.parent, idea, constants))
	return err
}

// docFormat takes the rung's name, what it is, its parent, its idea and any further constants.
const docFormat = `// Package %[1]s starts as %[2]s.
//
// The bottleneck: say where %[3]s spends its time.
//
// The change: say what this rung does instead.
//
// The cost: say what it pays for that.
package %[1]s

// go generate reads these. Run it again when you change them.
const (
	// Parent is the rung that this one is compared with.
	Parent = %[3]q
	// Idea is the change in one line, for tables and the report.
	Idea = %[4]q
%[5]s)
`

// NextSteps tells the user what was written in the checkout at root, and what to do with it.
func (d *Draft) NextSteps(root string) string {
	names := slices.Sorted(maps.Keys(d.files))
	var kernelTests string
	if slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		kernelTests = "  go test ./variants/" + d.name + "/...\n"
	}
	return fmt.Sprintf(stepsFormat, d.name, d.what, strings.Join(names, ", "), strings.Join(d.advice, "\n"), input.Printable(root), kernelTests, d.parent)
}

const stepsFormat = `Wrote variants/%[1]s, %[2]s: %[3]s.
%[4]s
Describe it in doc.go. Then after each edit, in %[5]s:

  go generate && go run ./cmd/nqueens verify --variant %[1]s
%[6]s  go run ./cmd/nqueens compare %[7]s %[1]s
  go run ./cmd/nqueens inspect %[1]s --against %[7]s

While the rung does not compile, go generate leaves it out, so that the command still builds.
To remove the rung, delete its folder and run go generate.
`
