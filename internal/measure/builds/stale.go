package builds

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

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

// goRunPath matches where go run and go test keep a program: in their work
// folder, or in the build cache, whatever that is called.
var goRunPath = regexp.MustCompile(`/(go-build\d+/b\d+|[0-9a-f]{64}-d)/`)

// changedSource returns a file of the running program's code that the module
// around dir has changed since the program was built, or "" if none is known.
func changedSource(ctx context.Context, dir string) string {
	program, err := os.Executable()
	info, ok := debug.ReadBuildInfo()
	// The go command has just checked such a program against the source, however old its file is.
	if err != nil || !ok || goRunPath.MatchString(filepath.ToSlash(program)) {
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
