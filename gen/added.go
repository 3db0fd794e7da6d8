package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/nqueens/nqueens/internal/emit"
)

// addedRungs is what users have put into variants, beside the rungs of the table.
type addedRungs struct {
	entries []emit.Entry // each after its parent
	notes   []string     // of what was amiss, and could be worked around
	broken  []error      // one for each folder that is left out, but for exercises
}

// addedFolders lists the folders that users have added to the checkout at root.
func addedFolders(root string) ([]folder, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	listing, err := os.ReadDir(filepath.Join(root, "variants"))
	var folders []folder
	for _, item := range listing {
		f := folder{root: root, name: item.Name()}
		if indexOf(table, f.name) < 0 && f.isPackage() {
			folders = append(folders, f)
		}
	}
	return folders, err
}

// admit checks and compiles folders. It first calls refresh, which deals with the
// output of a folder's own generator, on all of them: one rung may import another.
func admit(ctx context.Context, folders []folder, refresh func(folder, context.Context) error) addedRungs {
	faults := map[folder]error{}
	for _, f := range folders {
		if faults[f] = f.checkPlace(); faults[f] == nil {
			faults[f] = refresh(f, ctx)
		}
	}
	var added addedRungs
	var sound []emit.Entry
	for _, f := range folders {
		entry, err := emit.Entry{}, faults[f]
		if err == nil {
			entry, err = f.entry(ctx)
		}
		switch {
		case err == nil:
			sound = append(sound, entry)
		case f.hasExerciseName():
			added.notes = append(added.notes, f.leftOut(err).Error())
		default:
			added.broken = append(added.broken, f.leftOut(err))
		}
	}
	entries, notes := arrange(table, sound)
	added.entries, added.notes = entries, append(added.notes, notes...)
	return added
}

// hasExerciseName reports whether nqueens exercise start hands out a folder of this name. A mistake in one
// does not make go generate fail, so a student's "go generate && go run ..." still reaches the hints.
func (f folder) hasExerciseName() bool {
	_, err := os.Stat(filepath.Join(f.root, "internal/study/exercise/_exercises", f.name))
	return err == nil
}

// leftOut says what becomes of a folder with a fault.
func (f folder) leftOut(fault error) error {
	if errors.Is(fault, errLink) {
		return fault
	}
	return fmt.Errorf("%s is left out of the ladder, so that the command builds without it. Mend or delete it, and run go generate again.\n%w", f.path(""), fault)
}

func indexOf(entries []emit.Entry, name string) int {
	return slices.IndexFunc(entries, func(e emit.Entry) bool { return e.Name == name })
}

// arrange puts each added rung after its parent, whose QuickN it takes if it
// has none. A rung whose parent is gone moves under the standard rung.
func arrange(own, waiting []emit.Entry) (added []emit.Entry, notes []string) {
	standard := own[slices.IndexFunc(own, func(e emit.Entry) bool { return e.Role == emit.Standard })]
	ladder, waiting := slices.Clone(own), slices.Clone(waiting)
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(e emit.Entry) bool { return indexOf(ladder, e.Parent) >= 0 })
		if next < 0 {
			next = orphan(waiting)
			e := &waiting[next]
			notes = append(notes, fmt.Sprintf("variants/%s/doc.go: its Parent %.40q is not a rung below it, so %s stands in", e.Name, e.Parent, standard.Name))
			e.Parent = standard.Name
		}
		e := waiting[next]
		e.QuickN = cmp.Or(e.QuickN, ladder[indexOf(ladder, e.Parent)].QuickN)
		ladder = append(ladder, e)
		waiting = slices.Delete(waiting, next, next+1)
	}
	return ladder[len(own):], notes
}

// orphan follows parents from the first of the rungs. It returns the index of
// one whose parent is not among them, or of one that is its own ancestor.
func orphan(rungs []emit.Entry) int {
	at := 0
	for range rungs {
		parent := indexOf(rungs, rungs[at].Parent)
		if parent < 0 {
			break
		}
		at = parent
	}
	return at
}
