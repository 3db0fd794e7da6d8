package builds

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Patch returns files to lay over the standard library of the toolchain
// that builds, by their slash-separated paths below GOROOT/src.
type Patch func(goroot string) (map[string][]byte, error)

// oldestGo is the first release whose linker has -funcalign.
const oldestGo = "go1.25"

// findToolchain asks which toolchain builds, and patches its library. The go command
// chooses it by the go.mod on disk, so every revision gets the work tree's.
func (b *Build) findToolchain(ctx context.Context) error {
	const format = "{{context.GOROOT}}\n{{join context.ReleaseTags \" \"}}"
	out, err := b.command().Output(ctx, slices.Concat([]string{"list"}, b.arguments(nil), []string{"-find", "-f", format, "unsafe"})...)
	if err != nil {
		return complaint(ctx, err)
	}
	goroot, tags, _ := strings.Cut(string(out), "\n")
	if releases := strings.Fields(tags); !slices.Contains(releases, oldestGo) {
		return fmt.Errorf("the toolchain in %s cannot align functions: use %s or later, as with GOTOOLCHAIN=%[2]s.0", goroot, oldestGo)
	}
	if b.folder.Patch == nil {
		return nil
	}
	files, err := b.folder.Patch(goroot)
	if err != nil {
		return err
	}
	if within(goroot, b.folder.moduleCache) {
		if goroot, err = linkToToolchain(goroot); err != nil {
			return fmt.Errorf("cannot use a downloaded toolchain, so install it: %w", err)
		}
		b.goroot = goroot
	}
	for name, text := range files {
		if err := b.replace(filepath.Join(goroot, "src", name), text); err != nil {
			return err
		}
	}
	return nil
}

// linkToToolchain returns another path to a toolchain in the module cache, beneath which the go
// command refuses overlays. The path is the same in every run, so that what was compiled stays cached.
func linkToToolchain(goroot string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	link := filepath.Join(cache, "benchpair", fmt.Sprintf("goroot-%.8x", sha256.Sum256([]byte(goroot))))
	if err := os.MkdirAll(filepath.Dir(link), 0o777); err != nil {
		return "", err
	}
	if err := os.Symlink(goroot, link); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return link, nil
}
