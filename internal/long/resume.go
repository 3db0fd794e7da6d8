package long

import (
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// ResumeCommand is this process's command, as the user would type it again.
func ResumeCommand() string {
	build, _ := debug.ReadBuildInfo()
	_, notAtRoot := os.Stat("cmd/nqueens")
	words := slices.Concat(programWords(os.Args[0], build, notAtRoot == nil), os.Args[1:])
	return quoteCommand(words, runtime.GOOS)
}

// programWords returns the words that start the program again. What go run
// builds does not last, so for that they are the go run command.
func programWords(program string, build *debug.BuildInfo, atCheckoutRoot bool) []string {
	builtByGoRun := regexp.MustCompile(`[/\\]go-build\d*[/\\]`).MatchString(program)
	switch {
	case !builtByGoRun || build == nil:
		return []string{program}
	case build.Main.Sum != "": // only a downloaded module has a checksum
		return []string{"go", "run", build.Path + "@" + build.Main.Version}
	case atCheckoutRoot:
		return []string{"go", "run", "./cmd/nqueens"}
	}
	return []string{"go", "run", build.Path}
}

// quoteCommand joins words for the shell of an operating system. On Windows a
// backslash is an ordinary character, and double quotes suit both cmd and PowerShell.
func quoteCommand(words []string, system string) string {
	if system != "windows" {
		return shellquote.Join(words...)
	}
	quoted := slices.Clone(words)
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " \t&|<>^(){};,'#") {
			quoted[i] = `"` + word + `"`
		}
	}
	return strings.Join(quoted, " ")
}
