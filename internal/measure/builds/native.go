package builds

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The go command applies an overlay, but the assembler and the C compiler read the
// disk. This file keeps them from mixing the work tree's files into a revision.

var (
	quotedInclude = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*"([^"]+)"`)
	// otherFolder matches C code, or flags of cgo, that lead to files outside the package's folder.
	otherFolder  = regexp.MustCompile(`#\s*include\s*"[^"]*/|#cgo.*(\s-[IL]\s*[^/\s]|SRCDIR)`)
	nativeSuffix = regexp.MustCompile(`\.(h|hh|hpp|hxx|inc|c|cc|cpp|cxx|a|o|so)$`)
)

// mendNative gives the revision's files to a package with assembly or C. It reports whether that changed the tree.
func (b *Build) mendNative(p Package) (changed bool, err error) {
	if len(p.SFiles)+len(p.CgoFiles) == 0 {
		return false, nil
	}
	if len(p.CgoFiles) > 0 {
		if err := b.checkOtherFolders(p); err != nil {
			return false, err
		}
	} else if changed, err = b.inlineHeaders(p); err != nil {
		return false, err
	}
	if !exists(p.Dir) && p.Module.Main && p.Module.Dir != p.Dir {
		return true, b.moveToRealFolder(p)
	}
	return changed, nil
}

// inlineHeaders writes into each assembly file those of its headers that are not the work tree's.
func (b *Build) inlineHeaders(p Package) (changed bool, err error) {
	var inline func(path string, depth int) (text []byte, inlined bool)
	inline = func(path string, depth int) (text []byte, inlined bool) {
		const deepest = 8 // a header may include itself
		text, _ = b.ReadFile(path)
		text = quotedInclude.ReplaceAllFunc(text, func(line []byte) []byte {
			header := filepath.Join(p.Dir, string(quotedInclude.FindSubmatch(line)[1]))
			if !b.files.has(header) { // such as the toolchain's textflag.h
				return line
			} else if depth == deepest {
				return nil
			}
			body, deeper := inline(header, depth+1)
			if _, differs := b.files[header]; !differs && !deeper {
				return line
			}
			inlined = true
			return append(body, '\n')
		})
		return text, inlined
	}
	for _, name := range p.SFiles {
		if text, inlined := inline(filepath.Join(p.Dir, name), 0); inlined {
			changed = true
			err = cmp.Or(err, b.replace(filepath.Join(p.Dir, name), text))
		}
	}
	return changed, err
}

// checkOtherFolders refuses a package whose C code may read a file that differs, and that no overlay reaches.
func (b *Build) checkOtherFolders(p Package) error {
	var source []byte
	for _, name := range slices.Concat(p.CgoFiles, p.CFiles, p.CXXFiles, p.HFiles) {
		text, _ := b.ReadFile(filepath.Join(p.Dir, name)) // the compiler reports a file that cannot be read
		source = append(source, text...)
	}
	if !otherFolder.Match(source) {
		return nil
	}
	for path, file := range b.files {
		dir, name := filepath.Dir(path), filepath.Base(path)
		if file == "" || !nativeSuffix.MatchString(name) || dir == p.Dir && slices.Contains(p.inputs(), name) {
			continue
		}
		// The files of another package are taken to be its own, unless this one names them.
		if goFiles, _ := fs.Glob(os.DirFS(dir), "*.go"); goFiles == nil || dir == p.Dir || bytes.Contains(source, []byte(name)) {
			return fmt.Errorf("%s differs, but the C compiler would read the work tree's for package %s: rev reaches only the C files in a package's own folder",
				path, p.ImportPath)
		}
	}
	return nil
}

// moveToRealFolder serves a package whose folder the work tree lacks, since those
// tools must start in it. A copy of it becomes a module that go.mod replaces.
func (b *Build) moveToRealFolder(p Package) error {
	goMod := filepath.Join(p.Module.Dir, "go.mod")
	text, err := b.ReadFile(goMod)
	if err != nil {
		return err
	}
	dir, err := b.NewPath("package")
	if err != nil {
		return err
	}
	own := fmt.Appendf(nil, "module %q\n\ngo %s\n", p.ImportPath, cmp.Or(p.Module.GoVersion, "1.16"))
	if err := cmp.Or(os.Mkdir(dir, 0o777), os.WriteFile(filepath.Join(dir, "go.mod"), own, 0o666)); err != nil {
		return err
	}
	for rest, file := range b.files.filesAt(p.Dir) {
		// What lies below it stays, unless it is embedded: it may be other packages.
		if name := filepath.ToSlash(rest[1:]); !strings.Contains(name, "/") || slices.Contains(p.EmbedFiles, name) {
			b.files[dir+rest], b.files[p.Dir+rest] = file, ""
		}
	}
	more := fmt.Sprintf("\nrequire %q v0.0.0\n\nreplace %[1]q => %q\n", p.ImportPath, dir)
	return b.replace(goMod, append(text, more...))
}

// replace has the build see the given text at a path.
func (b *Build) replace(path string, text []byte) error {
	file, err := b.NewPath(filepath.Base(path))
	if err != nil {
		return err
	}
	b.files[path] = file
	return os.WriteFile(file, text, 0o666)
}
