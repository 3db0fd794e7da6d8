package builds

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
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
)

func (a Alignment) flag() string {
	if a == CacheLines {
		return "-funcalign=64"
	}
	return "-funcalign=0"
}

// A Program is an executable, and the way to make it again.
type Program struct {
	Path string
	Hash [sha256.Size]byte // of the file, which has no trace of when or where it was built

	Build *Build
	maker func(*Build) Maker
}

func (p *Program) compile(ctx context.Context) error {
	path, err := p.maker(p.Build)(ctx, stripped)
	if err != nil {
		return err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	p.Path, p.Hash = path, sha256.Sum256(text)
	return nil
}

// Link makes the program in one more layout, and returns its path. A layout is a random order of the
// functions, which decides whose branches share a place in the CPU's tables. Calls may run at the same time.
func (p *Program) Link(ctx context.Context, layout int, align Alignment) (path string, err error) {
	return p.maker(p.Build)(ctx, fmt.Sprintf("%s %s -randlayout=%d", stripped, align.flag(), p.Build.folder.firstSeed+layout))
}

// Optimise builds the program again, guided by a CPU profile. Path, Hash and later links are then of that build.
func (p *Program) Optimise(ctx context.Context, profile string) error {
	guided := *p.Build
	guided.Profile = profile
	p.Build = &guided
	return p.compile(ctx)
}

// Summary gives the commit, the compiler and the settings that the program really has, the environment's included.
func (p *Program) Summary() string { return p.Build.summaryOf(p.Path) }
