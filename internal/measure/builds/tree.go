package builds

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// A tree is the files of a revision, told as their differences from the disk. It maps
// an absolute path to the file that has its text, or to "" if the revision has none.
type tree map[string]string

// actual returns the file that has the text of path, or "" if the tree hides it.
func (t tree) actual(path string) string {
	if replacement, differs := t[path]; differs {
		return replacement
	}
	return path
}

func (t tree) has(path string) bool { return isFile(t.actual(path)) }

// take makes path what it is in the other tree.
func (t tree) take(other tree, path string) {
	if replacement, differs := other[path]; differs {
		t[path] = replacement
	} else {
		delete(t, path)
	}
}

// differences returns the paths at which the two trees have different files.
func (t tree) differences(other tree) (paths []string) {
	either := maps.Clone(t)
	maps.Copy(either, other)
	for path := range either {
		if !sameText(t.actual(path), other.actual(path)) {
			paths = append(paths, path)
		}
	}
	return paths
}

// followLink repeats, at a path that leads through symbolic links, the differences at the place that
// it leads to. The go command looks files up by the path that it took. It reports whether any were new.
func (t tree) followLink(path string) bool {
	real, err := filepath.EvalSymlinks(path)
	if err != nil || real == path {
		return false
	}
	if _, differs := t[path]; differs {
		return false
	}
	found := tree{}
	for file, replacement := range t {
		if !within(file, real) {
			continue
		}
		linked := path + file[len(real):]
		// A link to a folder above it would otherwise lead ever deeper.
		if _, known := t[linked]; !known && !within(file, path) {
			found[linked] = replacement
		}
	}
	maps.Copy(t, found)
	return len(found) > 0
}

// filesAt returns the tree's files at or below a path. It maps the rest of each one's path to the file that has its text.
func (t tree) filesAt(root string) map[string]string {
	files := map[string]string{}
	if real, err := filepath.EvalSymlinks(root); err == nil {
		filepath.WalkDir(real, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() { // what cannot be read is no input either
				files[path[len(real):]] = path
			}
			return nil
		})
	}
	for path, replacement := range t {
		if within(path, root) {
			files[path[len(root):]] = replacement
		}
	}
	maps.DeleteFunc(files, func(_, file string) bool { return file == "" })
	return files
}

// within reports whether path is dir or lies below it.
func within(path, dir string) bool {
	rest, found := strings.CutPrefix(path, dir)
	return found && (rest == "" || os.IsPathSeparator(rest[0]))
}

// sameText reports whether two files have the same text, or are both missing.
func sameText(a, b string) bool {
	if a == b {
		return true
	}
	textA, errA := os.ReadFile(a)
	textB, errB := os.ReadFile(b)
	return (errA == nil) == (errB == nil) && bytes.Equal(textA, textB)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
