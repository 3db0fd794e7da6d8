package builds

import (
	"cmp"
	"context"
	"fmt"
	"go/build"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// A Folder is a temporary folder of builds of one source. Close it to remove them.
type Folder struct {
	source  string // where the go command runs to build the work tree
	pattern string // names the package from there
	goWork  string // the source's go.work, or "off"
	modFlag []string
	dir     string
	// firstSeed numbers the layouts. It is new each time: with fixed seeds, every run would have the same luck.
	firstSeed int

	closedPipe chan os.Signal
	release    func()
}

// Open returns a folder for builds of the module whose root is given. No go.work applies.
func Open(ctx context.Context, root string) (*Folder, error) { return open(ctx, root, ".", false) }

// OpenPackage returns a folder for builds of a package, which is given by its
// folder or its import path. It is built as the go command would build it there.
func OpenPackage(ctx context.Context, name string) (*Folder, error) {
	if strings.Contains(name, "...") || strings.HasPrefix(name, "-") {
		return nil, fmt.Errorf("%s is not one package: give its folder or its import path", name)
	}
	if build.IsLocalImport(filepath.ToSlash(name)) || filepath.IsAbs(name) {
		return open(ctx, name, ".", true)
	}
	// The revisions of one's own package are those of its repository, which in a workspace may be another.
	const ownFolder = "{{if and .Module .Module.Main}}{{.Dir}}{{end}}"
	out, _ := gotool.Command{Workspace: true}.Output(ctx, "list", "-e", "-find", "-mod=readonly", "-f", ownFolder, name) // Find reports any error
	if dir := strings.TrimSpace(string(out)); dir != "" {
		return open(ctx, dir, ".", true)
	}
	return open(ctx, ".", name, true)
}

func open(ctx context.Context, source, pattern string, workspace bool) (*Folder, error) {
	source, err := gotool.RealPath(source)
	if err != nil {
		return nil, err
	}
	out, err := gotool.Command{Dir: source, Workspace: workspace}.Output(ctx, "env", "GOWORK", "GOFLAGS")
	if err != nil {
		return nil, complaint(ctx, err)
	}
	goWork, goFlags, _ := strings.Cut(string(out), "\n")
	f := &Folder{source: source, pattern: pattern, goWork: cmp.Or(goWork, "off"), firstSeed: 1 + rand.IntN(1<<30)}
	if strings.Contains(goFlags, "-mod=mod") { // which would let the go command write to go.mod
		f.modFlag = []string{"-mod=readonly"}
	}
	f.dir, err = gotool.TempDir("nqueens-builds-")
	if err != nil {
		return nil, err
	}
	// Neither Ctrl-C nor a closed pipe may end the program before it has removed the folder.
	f.release = exit.Hold()
	f.closedPipe = make(chan os.Signal, 1)
	signal.Notify(f.closedPipe, syscall.SIGPIPE)
	return f, nil
}

// Close removes all builds.
func (f *Folder) Close() error {
	defer f.release()
	defer signal.Stop(f.closedPipe)
	return os.RemoveAll(f.dir)
}

// A revision is a copy of a commit that stands as it would if it were checked out.
// Its root takes the place of the file system's, so it has the repository at the
// same path, and links to all that lies around that. A go.work above the
// repository, or a replace directive that leads out of it, so keeps its meaning.
type revision struct{ root string }

// path returns where a real, absolute path is in the revision.
func (r revision) path(real string) string {
	return filepath.Join(r.root, strings.TrimPrefix(real, filepath.VolumeName(real)))
}

// checkOut copies each commit only once.
func (f *Folder) checkOut(ctx context.Context, commit string) (revision, error) {
	r := revision{filepath.Join(f.dir, commitName(commit, false))}
	if exists(r.root) {
		return r, nil
	}
	top, err := git(ctx, f.source, "rev-parse", "--show-toplevel")
	if err != nil {
		return r, err
	}
	top = filepath.FromSlash(top)
	if err := f.extract(ctx, top, commit, r.path(top)); err != nil {
		return r, err
	}
	// A link fails where its name is taken, or the system has none. If it was needed, the go command will say so.
	for dir := top; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			neighbour := filepath.Join(dir, entry.Name())
			os.Symlink(neighbour, r.path(neighbour))
		}
	}
	return r, nil
}

// goWorkOf returns the value of GOWORK for a revision. A go.work that is not
// committed is the user's way to build any commit, so the revision gets a copy.
func (f *Folder) goWorkOf(r revision) (string, error) {
	if f.goWork == "off" {
		return f.goWork, nil
	}
	dir, err := gotool.RealPath(filepath.Dir(f.goWork))
	if err != nil {
		return "", err
	}
	goWork := r.path(filepath.Join(dir, filepath.Base(f.goWork)))
	if exists(goWork) {
		return goWork, nil
	}
	text, err := os.ReadFile(f.goWork)
	if err != nil {
		return "", err
	}
	return goWork, os.WriteFile(goWork, text, 0o666)
}
