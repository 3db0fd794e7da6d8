package long

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestTheResumeCommandCanBeTypedAgain(t *testing.T) {
	const path = "example.com/nqueens/cmd/nqueens"
	local := &debug.BuildInfo{Path: path, Main: debug.Module{Version: "(devel)"}}
	downloaded := &debug.BuildInfo{Path: path, Main: debug.Module{Version: "v1.2.0", Sum: "h1:abc"}}
	for _, c := range []struct {
		system, program, file string
		build                 *debug.BuildInfo
		atRoot                bool
		want                  string
	}{
		{"linux", "nqueens", "my count", downloaded, true, "nqueens 'my count'"},
		{"linux", "/opt/go-builds/nqueens", "a", local, true, "/opt/go-builds/nqueens a"},
		{"linux", "/tmp/go-build123/b001/exe/nqueens", "a", local, true, "go run ./cmd/nqueens a"},
		{"linux", "/tmp/go-build123/b001/exe/nqueens", "a", local, false, "go run " + path + " a"},
		{"darwin", "/my-cache/1f/" + strings.Repeat("1f", 32) + "-d/nqueens", "a", downloaded, true, "go run " + path + "@v1.2.0 a"},
		{"windows", `.\nqueens.exe`, `D:\runs\a.ckpt`, local, false, `.\nqueens.exe D:\runs\a.ckpt`},
		{"windows", `C:\Temp\go-build9\b001\exe\nqueens.exe`, `My Runs\a`, local, true, `go run ./cmd/nqueens "My Runs\a"`},
	} {
		if got := quoteCommand(append(programWords(c.program, c.build, c.atRoot), c.file), c.system); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
