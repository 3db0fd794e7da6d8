package builds

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// This file finds how a commit differs from the work tree. Files that git ignores
// are in no commit, and are part of every one's surroundings, so they stay.

// The modes that git gives to what is not a plain file.
const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// A gitEntry is what a commit has at a path.
type gitEntry struct{ mode, hash string }

// repository returns the root of the work tree that the folder's revisions are laid over.
func (f *Folder) repository(ctx context.Context) (string, error) {
	top, err := git(ctx, f.source, "rev-parse", "--show-toplevel")
	if err != nil {
		return "", err
	}
	return gotool.RealPath(top)
}

// revision returns the tree of a commit of the repository at top, with its submodules.
func (f *Folder) revision(ctx context.Context, top, commit string) (tree, error) {
	entries, err := entriesOf(ctx, top, commit)
	if err != nil {
		return nil, err
	}
	suspects, err := mayDiffer(ctx, top, commit)
	if err != nil {
		return nil, err
	}
	t := tree{}
	var committed []string
	for _, name := range suspects {
		entry, found := entries[name]
		if entry.mode == submoduleMode {
			continue
		}
		// Today it may be a folder: a submodule, or a link to one.
		path := filepath.Join(top, name)
		for rest := range (tree{}).filesAt(path) {
			t[path+rest] = ""
		}
		if found {
			committed = append(committed, name)
		}
	}
	copies, err := f.checkOut(ctx, top, commit, committed)
	if err != nil {
		return nil, err
	}
	links := map[string]string{} // to their targets in the commit
	for _, name := range committed {
		path, copied := filepath.Join(top, name), filepath.Join(copies, name)
		if target, err := os.Readlink(copied); err == nil {
			links[path] = target
		} else if sameText(path, copied) {
			delete(t, path)
		} else {
			t[path] = copied
		}
	}
	for name, entry := range entries {
		// A submodule that the work tree does without stays empty.
		if path := filepath.Join(top, name); entry.mode == submoduleMode && exists(filepath.Join(path, ".git")) {
			submodule, err := f.revision(ctx, path, entry.hash)
			if err != nil {
				return nil, fmt.Errorf("submodule %s: %w", name, err)
			}
			maps.Copy(t, submodule)
		}
	}
	t.placeLinks(links)
	for name, entry := range entries {
		if path := filepath.Join(top, name); entry.mode == linkMode && links[path] == "" {
			t.followLink(path)
		}
	}
	return t, nil
}

// placeLinks puts at each link the files that it leads to, since an overlay has no links.
func (t tree) placeLinks(targets map[string]string) {
	// One link may lead to another, so each pass gets one step further.
	for range min(len(targets), 8) {
		for link, target := range targets {
			if !filepath.IsAbs(target) {
				target = filepath.Join(filepath.Dir(link), target)
			}
			if within(link, target) { // which would have no end
				continue
			}
			t.followLink(target)
			for rest, file := range t.filesAt(target) {
				t[link+rest] = file
			}
		}
	}
}

// entriesOf returns what a commit has, by slash-separated names.
func entriesOf(ctx context.Context, top, commit string) (map[string]gitEntry, error) {
	out, err := git(ctx, top, "ls-tree", "-r", "-z", commit)
	entries := map[string]gitEntry{}
	for _, record := range records(out) {
		description, name, _ := strings.Cut(record, "\t")
		words := strings.Fields(description) // the mode, the type and the hash
		entries[name] = gitEntry{words[0], words[2]}
	}
	return entries, err
}

// mayDiffer returns the names of all files that may not be as the commit has them.
func mayDiffer(ctx context.Context, top, commit string) ([]string, error) {
	// Unlike git diff, this never refreshes the index. So it lists files that were only touched, too.
	changed, err := git(ctx, top, "diff-index", "--name-only", "--no-renames", "--ignore-submodules=none", "-z", commit, "--")
	if err != nil {
		return nil, err
	}
	tagged, err := git(ctx, top, "ls-files", "-v", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	names := records(changed)
	for _, record := range records(tagged) {
		tag, name, _ := strings.Cut(record, " ")
		switch {
		case tag == "H": // git has compared it
		case tag == "?" && strings.HasPrefix(filepath.Base(name), "go.work"): // the user's way to build any commit
		case isFile(filepath.Join(top, name)): // it is new, or git was told not to look; a folder is another repository
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// checkOut writes some of a commit's files into a new folder, as a checkout would. It uses an index of its own.
func (f *Folder) checkOut(ctx context.Context, top, commit string, names []string) (dir string, err error) {
	if len(names) == 0 {
		return "", nil
	}
	dir, err = f.NewPath("files")
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(dir+".list", []byte(strings.Join(names, "\x00")+"\x00"), 0o666); err != nil {
		return "", err
	}
	list, err := os.Open(dir + ".list")
	if err != nil {
		return "", err
	}
	defer list.Close()
	command := child.Command{Dir: top, Env: []string{"GIT_INDEX_FILE=" + dir + ".index"}}
	if _, err := gitWith(ctx, command, "read-tree", commit); err != nil {
		return "", err
	}
	command.Stdin = list
	_, err = gitWith(ctx, command, "checkout-index", "--prefix="+filepath.ToSlash(dir)+"/", "-z", "--stdin")
	return dir, err
}
