package builds

import (
	"bytes"
	"context"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
)

// stripped leaves out the symbols, which halves the time to link and changes no code.
const stripped = "-ldflags=-s -w"

// An Alignment says where functions may start. A loop that crosses from one 64-byte
// cache line into the next can take a third longer than the same loop within one.
type Alignment int

const (
	// CacheLines starts each function at a cache line, so that two copies of one function have the same luck.
	CacheLines Alignment = iota
	// Natural is the linker's own. On amd64, a function starts at the start or in the middle of a line.
	Natural
	// Anywhere starts a function at any multiple of 8 bytes. Over many layouts, each loop then
	// lies in every part of a line, wherever it is within its function.
	Anywhere
)

func (a Alignment) flag() string {
	return fmt.Sprint("-funcalign=", [...]int{CacheLines: 64, Natural: 0, Anywhere: 8}[a])
}

// A Program is an executable, and the way to make it again.
type Program struct {
	Path string
	Hash [sha256.Size]byte // of the file, which has no trace of when or where it was built

	Build *Build
	main  string           // its package; empty for a test binary
	info  *debug.BuildInfo // what the go command has recorded in the file
}

// Compile makes the program of a main package.
func (b *Build) Compile(ctx context.Context, mainPackage string) (*Program, error) {
	p := &Program{Build: b, main: mainPackage}
	return p, p.compile(ctx)
}

func (p *Program) compile(ctx context.Context) error {
	path, err := p.Build.make(ctx, p.main, stripped)
	if err != nil {
		return err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	p.Path, p.Hash = path, sha256.Sum256(text)
	p.info, err = buildinfo.Read(bytes.NewReader(text))
	return err
}

// Link makes the program in one more layout, and returns its path. A layout is a random order of the
// functions, which decides whose branches share a place in the CPU's tables. Calls may run at the same time.
func (p *Program) Link(ctx context.Context, layout int, align Alignment) (path string, err error) {
	return p.Build.make(ctx, p.main, fmt.Sprintf("%s %s -randlayout=%d", stripped, align.flag(), p.Build.folder.firstSeed+layout))
}

// Layouts links the first so many layouts, and tells linked how many are done, one call at a time.
func (p *Program) Layouts(ctx context.Context, count int, align Alignment, linked func(done int)) ([]string, error) {
	paths := make([]string, count)
	var mu sync.Mutex
	done := 0
	err := inParallel(ctx, count, func(ctx context.Context, layout int) (err error) {
		paths[layout], err = p.Link(ctx, layout, align)
		mu.Lock()
		defer mu.Unlock()
		done++
		linked(done)
		return err
	})
	return paths, err
}

// Optimise builds the program again, guided by a CPU profile. Path, Hash and later links are then of that build.
func (p *Program) Optimise(ctx context.Context, profile string) error {
	guided := *p.Build
	guided.Profile = profile
	p.Build = &guided
	return p.compile(ctx)
}
