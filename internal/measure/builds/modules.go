package builds

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// This file settles which go.mod, vendor folder and go.work a build gets.

// borrowModules gives a revision from before go.mod the lender's, with its go.sum.
func (t tree) borrowModules(lender tree, top string) {
	inModule := func(dir string) bool {
		for ; within(dir, top); dir = filepath.Dir(dir) {
			if t.has(filepath.Join(dir, "go.mod")) {
				return true
			}
		}
		return false
	}
	var dirs []string
	for _, path := range t.differences(lender) {
		if dir := filepath.Dir(path); filepath.Base(path) == "go.mod" && lender.has(path) && !inModule(dir) {
			dirs = append(dirs, dir)
		}
	}
	for _, dir := range dirs {
		t.take(lender, filepath.Join(dir, "go.mod"))
		t.take(lender, filepath.Join(dir, "go.sum"))
	}
}

// hideNewVendors hides each vendor folder that the revision lacks. To the go command, an empty one is out of date.
func (t tree) hideNewVendors() {
	for path, replacement := range maps.Clone(t) {
		if dir := filepath.Dir(path); replacement == "" && filepath.Base(path) == "modules.txt" && filepath.Base(dir) == "vendor" {
			maps.DeleteFunc(t, func(path, _ string) bool { return within(path, dir) })
			t[dir] = ""
		}
	}
}

// copyWorkspace has the build use a copy of its go.work, since the go command
// writes any checksums that it lacks into the go.work.sum beside that.
func (b *Build) copyWorkspace() error {
	original := b.folder.goWork
	if original == "off" || !b.files.has(original) {
		return nil
	}
	dir := filepath.Dir(original)
	text, _ := b.ReadFile(original)
	work, err := modfile.ParseWork(original, text, nil)
	if err != nil || b.files.has(filepath.Join(dir, "vendor", "modules.txt")) {
		return nil // the go command reports a mistake, and needs no checksums for a vendor folder
	}
	for _, use := range slices.Clone(work.Use) {
		if path := use.Path; !filepath.IsAbs(path) {
			work.DropUse(path)
			work.AddUse(filepath.Join(dir, path), "")
		}
	}
	for _, r := range slices.Clone(work.Replace) {
		if r.New.Version == "" && !filepath.IsAbs(r.New.Path) {
			work.AddReplace(r.Old.Path, r.Old.Version, filepath.Join(dir, r.New.Path), "")
		}
	}
	work.Cleanup()
	if b.goWork, err = b.NewPath("go.work"); err != nil {
		return err
	}
	sums, _ := b.ReadFile(original + ".sum") // there may be none
	return cmp.Or(os.WriteFile(b.goWork, modfile.Format(work.Syntax), 0o666), os.WriteFile(b.goWork+".sum", sums, 0o666))
}
