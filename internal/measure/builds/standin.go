package builds

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// An overlay is only for the go command. A running test reads the disk,
// so where its testdata is not the work tree's, it runs in a stand-in.

// runningPlace returns the folder in which the part's own tests find their testdata.
func (p *part) runningPlace() (string, error) {
	if p.standIn != "" {
		return p.standIn, nil
	}
	s := standIn{files: p.side.files, pkg: p.pkg.Dir, testdata: map[string]bool{}}
	for file := range s.files {
		if folder := p.testdataOf(file); folder != "" {
			s.testdata[folder] = true
		}
	}
	if len(s.testdata) == 0 && exists(s.pkg) {
		return s.pkg, nil
	}
	top := p.side.top
	if !within(s.pkg, top) || top == "" {
		top = cmp.Or(p.pkg.Module.Dir, s.pkg)
	}
	root, err := p.side.NewPath(filepath.Base(top))
	if err != nil {
		return "", err
	}
	p.standIn = root + s.pkg[len(top):]
	return p.standIn, s.fill(top, root)
}

// A standIn looks like the repository from inside one package. It has copies of
// the testdata folders that differ, and symbolic links to everything else.
type standIn struct {
	files    tree
	pkg      string          // the package's folder
	testdata map[string]bool // the folders to copy
}

// fill makes the folder to, which stands for dir.
func (s standIn) fill(dir, to string) error {
	if err := os.MkdirAll(to, 0o777); err != nil {
		return err
	}
	needed := append(slices.Collect(maps.Keys(s.testdata)), s.pkg)
	for _, name := range s.files.namesIn(dir, needed) {
		path, place := filepath.Join(dir, name), filepath.Join(to, name)
		var err error
		switch {
		case s.testdata[path]:
			err = s.copy(path, place)
		case slices.ContainsFunc(needed, func(folder string) bool { return within(folder, path) }):
			err = s.fill(path, place)
		case name != ".git" && exists(s.files.actual(path)):
			os.Symlink(s.files.actual(path), place) // where the system has no links, a test that needs the file says so
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copy makes real files, because a test that walks its testdata would not follow links.
func (s standIn) copy(dir, to string) error {
	for rest, file := range s.files.filesAt(dir) {
		if err := os.MkdirAll(filepath.Dir(to+rest), 0o777); err != nil {
			return err
		}
		info, err := os.Stat(file)
		if err != nil || !info.Mode().IsRegular() {
			os.Symlink(file, to+rest) // it was a link itself
			continue
		}
		text, err := os.ReadFile(file)
		if err := errors.Join(err, os.WriteFile(to+rest, text, info.Mode())); err != nil {
			return err
		}
	}
	return nil
}

// namesIn returns the names in a folder: those on disk, and those that lead to the tree's files or to more paths.
func (t tree) namesIn(dir string, more []string) []string {
	var names []string
	entries, _ := os.ReadDir(dir) // only the revision may have it
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	for _, path := range slices.AppendSeq(slices.Clone(more), maps.Keys(t)) {
		for ; within(path, dir) && path != dir; path = filepath.Dir(path) {
			if filepath.Dir(path) == dir {
				names = append(names, filepath.Base(path))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
