package worker

import "embed"

// Source holds the files that are compiled into other builds.
//
//go:embed worker.go serve.go heap.go clock.go clock_linux.go clock_other.go
var Source embed.FS
