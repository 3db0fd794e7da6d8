package builds

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// This file says what a program was built from, for a file of results.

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
