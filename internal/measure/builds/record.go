package builds

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"

	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// This file says what a program was built from, and on which machine it runs, for a file of results.

const unknownCommit = "unknown"

// This returns the commit and the build settings of the running program.
func This(ctx context.Context) []Fact {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return []Fact{{Key: "commit", Value: unknownCommit}}
	}
	return append([]Fact{{Key: "commit", Value: ownCommit(ctx, info)}}, codeSettings(info)...)
}

func ownCommit(ctx context.Context, info *debug.BuildInfo) string {
	if info.Main.Sum != "" { // installed by version
		return info.Main.Version
	}
	stamps := map[string]string{}
	for _, setting := range info.Settings {
		stamps[setting.Key] = setting.Value
	}
	root := sourceRoot(info)
	if hash := stamps["vcs.revision"]; hash != "" && !stampMisleads(root) {
		return commitName(hash, stamps["vcs.modified"] == "true")
	}
	// Without a stamp, as under go run, git can say what the source is while that has not changed.
	if root != "" && changedSource(ctx, root) == "" {
		return describe(ctx, root)
	}
	return unknownCommit
}

// sourceRoot returns the folder of the module that this program was built in, or "" if that is unknown.
func sourceRoot(info *debug.BuildInfo) string {
	_, file, _, _ := runtime.Caller(0)
	inModule, own := strings.CutPrefix(reflect.TypeFor[Build]().PkgPath(), info.Main.Path+"/")
	if !own || !filepath.IsAbs(file) {
		return ""
	}
	return strings.TrimSuffix(path.Dir(file), inModule)
}

// stampMisleads reports whether the go command took its commit from a repository around the source.
// It looks for a folder named .git, and a worktree has a file of that name.
func stampMisleads(root string) bool {
	if _, err := os.Stat(root); err != nil {
		return false
	}
	info, err := os.Stat(filepath.Join(root, ".git"))
	return err != nil || !info.IsDir()
}

// BuiltLikeThisProgram returns the contender with the build settings of the running program.
func (c Contender) BuiltLikeThisProgram() Contender {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return c
	}
	for _, setting := range info.Settings {
		switch pattern, _ := cutPattern(setting.Value); {
		case setting.Key == "GOAMD64":
			c.GOAMD64 = setting.Value
		case setting.Key == "-tags":
			c.Tags = setting.Value
		case setting.Key == "-gcflags" && pattern != "": // without one they were only for the main package
			c.GCFlags = setting.Value
		}
	}
	return c
}

// codeSettings returns the settings that change the machine code.
func codeSettings(info *debug.BuildInfo) []Fact {
	keys := []string{"GOAMD64", "GOARM64", "GOARM", "GO386", "GOEXPERIMENT", "-gcflags", "-asmflags", "-ldflags", "-tags", "-pgo", "-race", "-cover"}
	var settings []Fact
	for _, setting := range info.Settings {
		if slices.Contains(keys, setting.Key) {
			settings = append(settings, Fact{Key: strings.TrimPrefix(setting.Key, "-"), Value: setting.Value})
		}
	}
	return settings
}

// Summary gives the commit, the compiler and the settings that the program really has, the environment's included.
func (p *Program) Summary() string {
	words := []string{"commit=" + p.Build.Commit, "go=" + p.GoVersion()}
	for _, setting := range codeSettings(p.info) {
		switch setting.Key {
		case "ldflags": // ours differ from layout to layout
			if users := p.Build.folder.userFlags.value("ldflags"); users != "" {
				words = append(words, "ldflags="+users)
			}
		case "pgo": // its value is a temporary file
			words = append(words, "pgo=on")
		default:
			words = append(words, setting.Key+"="+setting.Value)
		}
	}
	return strings.Join(words, " ")
}

// GoVersion names the program's compiler, which need not be this program's.
func (p *Program) GoVersion() string { return p.info.GoVersion }

// Commit names the state of the work tree, such as "1a2b3c4d5e6f+dirty".
func (f *Folder) Commit(ctx context.Context) string { return describe(ctx, f.source) }

func describe(ctx context.Context, dir string) string {
	// This fails too for a folder that merely lies inside a repository.
	if _, err := git(ctx, dir, "cat-file", "-e", "HEAD:./"); err != nil {
		return unknownCommit
	}
	commit, err := resolve(ctx, dir, "HEAD")
	if err != nil {
		return unknownCommit
	}
	changes, err := git(ctx, dir, "status", "--porcelain")
	if err != nil {
		return unknownCommit
	}
	return commitName(commit, len(changes) > 0)
}

// commitName shortens a commit's hash, and marks uncommitted changes as the go command does.
func commitName(hash string, dirty bool) string {
	name := hash[:min(len(hash), 12)]
	if dirty {
		name += "+dirty"
	}
	return name
}

// A Fact is one thing to know about a measurement, such as its CPU or its commit. Its key holds no ": ".
type Fact struct{ Key, Value string }

// FactPrefix makes a fact about a build a comment to benchstat, which pairs no two
// files whose configuration lines differ.
const FactPrefix = "# build "

// Header returns the first lines of a file in the Go benchmark format.
func Header(machine, build []Fact) (text []byte) {
	for _, fact := range machine {
		text = fmt.Appendf(text, "%s: %s\n", fact.Key, fact.Value)
	}
	for _, fact := range build {
		text = fmt.Appendf(text, "%s%s: %s\n", FactPrefix, input.Printable(fact.Key), input.Printable(fact.Value))
	}
	return text
}

// Machine describes where the measurements are made, under the keys that go test uses.
func Machine() []Fact {
	return []Fact{
		{Key: "cpu", Value: cmp.Or(strings.TrimSpace(cpuName()), "unknown")},
		{Key: "goos", Value: runtime.GOOS},
		{Key: "goarch", Value: runtime.GOARCH},
		{Key: "go", Value: runtime.Version()},
	}
}

func cpuName() string {
	switch runtime.GOOS {
	case "windows":
		return os.Getenv("PROCESSOR_IDENTIFIER")
	case "darwin":
		name, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
		return string(name)
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return name
		}
	}
	return ""
}

// FitNames makes contenders' names fit the benchmark format, which reserves spaces
// and slashes. A name that comes again is numbered, or its samples would be pooled.
func FitNames(names []string) []string {
	var fitted []string
	for _, name := range names {
		name = strings.Map(func(r rune) rune {
			if r == '/' || unicode.IsSpace(r) {
				return '_'
			}
			return r
		}, name)
		unique := name
		for number := 2; slices.Contains(fitted, unique); number++ {
			unique = fmt.Sprintf("%s#%d", name, number)
		}
		fitted = append(fitted, unique)
	}
	return fitted
}

// StaleWarning returns a sentence if the running program is older than its
// source in the checkout around the working directory, and else "".
func StaleWarning(ctx context.Context) string {
	changed := changedSource(ctx, ".")
	if changed == "" {
		return ""
	}
	program, _ := os.Executable()
	info, _ := debug.ReadBuildInfo()
	return fmt.Sprintf("This program is older than %s, so it may run old code. Rebuild it: %s",
		changed, shellquote.Join("go", "build", "-o", program, info.Path))
}

// changedSource returns a file of the running program's code that the module
// around dir has changed since the program was built, or "" if none is known.
func changedSource(ctx context.Context, dir string) string {
	program, err := os.Executable()
	info, ok := debug.ReadBuildInfo()
	// The go command has just checked such a program against the source, however old its file is.
	if err != nil || !ok || gotool.BuiltByGoRun(program) {
		return ""
	}
	built, err := os.Stat(program)
	if err != nil {
		return ""
	}
	const ownCode = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .SFiles}}{{$.Dir}}/{{.}}
{{end}}{{end}}`
	command := gotool.Command{Dir: dir, Env: []string{"GOPROXY=off", "GIT_OPTIONAL_LOCKS=0"}}
	files, _ := command.Output(ctx, "list", "-e", "-mod=readonly", "-buildvcs=false", "-deps", "-f", ownCode, info.Path) // outside a checkout there are none
	for file := range strings.SplitSeq(string(files), "\n") {
		source, err := os.Stat(file)
		if err != nil || !source.ModTime().After(built.ModTime()) {
			continue
		}
		// A file may be newer and yet the same, as after git stash pop. The go command knows by the contents.
		_, steps, err := command.Outputs(ctx, "build", "-n", "-mod=readonly", "-o", program, info.Path)
		if err == nil && !bytes.Contains(steps, []byte("importcfg.link")) {
			return ""
		}
		return filepath.Clean(file)
	}
	return ""
}
