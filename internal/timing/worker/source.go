package worker

import (
	"embed"
	"io/fs"
)

//go:embed worker.go serve.go heap.go clock.go clock_linux.go clock_other.go
var source embed.FS

// Source returns, by name, the files that are compiled into other builds.
func Source() map[string][]byte {
	files := map[string][]byte{}
	entries, _ := fs.ReadDir(source, ".") // reading what is embedded cannot fail
	for _, entry := range entries {
		files[entry.Name()], _ = source.ReadFile(entry.Name())
	}
	return files
}
