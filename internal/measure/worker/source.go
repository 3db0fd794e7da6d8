package worker

import "embed"

// Source holds the files that are compiled into other builds.
//
//go:embed worker.go serve.go clock.go
var Source embed.FS
