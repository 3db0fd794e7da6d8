package builds

import (
	"context"
	"debug/buildinfo"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/results"
)

// This file says what a program was built from, for a file of results.

const unknownCommit = "unknown"

// This returns the commit and the build settings of the running program.
func This(ctx context.Context) []results.Setting {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return []results.Setting{{Key: "commit", Value: unknownCommit}}
	}
	return append([]results.Setting{{Key: "commit", Value: ownCommit(ctx, info)}}, codeSettings(info)...)
}

func ownCommit(ctx context.Context, info *debug.BuildInfo) string {
	stamps := map[string]string{}
	for _, setting := range info.Settings {
		stamps[setting.Key] = setting.Value
	}
	if hash := stamps["vcs.revision"]; hash != "" {
		return commitName(hash, stamps["vcs.modified"] == "true")
	}
	if strings.HasPrefix(info.Main.Version, "v") { // installed by version
		return info.Main.Version
	}
	// go run stamps no commit, but it has just built this program from the files as they are.
	program, _ := os.Executable()
	_, source, _, _ := runtime.Caller(0)
	if strings.Contains(program, "go-build") && filepath.IsAbs(source) {
		return describe(ctx, filepath.Dir(source))
	}
	return unknownCommit
}

// codeSettings returns the settings that change the machine code.
func codeSettings(info *debug.BuildInfo) []results.Setting {
	keys := []string{"GOAMD64", "GOARM64", "GOARM", "GO386", "GOEXPERIMENT", "-gcflags", "-asmflags", "-ldflags", "-tags", "-pgo", "-race", "-cover"}
	var settings []results.Setting
	for _, setting := range info.Settings {
		if slices.Contains(keys, setting.Key) {
			settings = append(settings, results.Setting{Key: strings.TrimPrefix(setting.Key, "-"), Value: setting.Value})
		}
	}
	return settings
}

// Summary gives the commit and the settings that a compiled build really has, the environment's included.
func (b *Build) Summary() string {
	words := []string{"commit=" + b.tree.commit}
	info, err := buildinfo.ReadFile(b.Layouts[0])
	if err != nil {
		return words[0]
	}
	for _, setting := range codeSettings(info) {
		switch setting.Key {
		case "ldflags": // they differ from layout to layout
		case "pgo": // its value is a temporary file
			words = append(words, "pgo=on")
		default:
			words = append(words, setting.Key+"="+setting.Value)
		}
	}
	return strings.Join(words, " ")
}

// Commit names the state of the work tree, such as "1a2b3c4d5e6f+dirty".
func (s *Shop) Commit(ctx context.Context) string { return describe(ctx, s.checkout) }

func describe(ctx context.Context, dir string) string {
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
