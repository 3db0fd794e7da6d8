package builds

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// git runs a command that only reads the repository, and returns its output without the last newline.
func git(ctx context.Context, dir string, args ...string) (string, error) {
	return gitWith(ctx, nil, dir, args...)
}

func gitWith(ctx context.Context, env []string, dir string, args ...string) (string, error) {
	// Even git status would otherwise rewrite the index.
	cmd := gotool.Child(ctx, "git", append([]string{"--no-optional-locks", "-C", dir}, args...)...)
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		return "", errors.New("git says: " + gotool.FirstComplaint(string(failed.Stderr)))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// resolve returns the full name of the commit that rev stands for.
func resolve(ctx context.Context, dir, rev string) (string, error) {
	// These are two steps because :/text would take a suffix as part of its text.
	object, err := git(ctx, dir, "rev-parse", "--verify", "--quiet", "--end-of-options", rev)
	if err == nil {
		object, err = git(ctx, dir, "rev-parse", "--verify", "--quiet", object+"^{commit}")
	}
	if _, unknown := errors.AsType[*exec.ExitError](err); !unknown {
		return object, err
	}
	advice := "give a hash, a branch, a tag or a name such as HEAD~1"
	if shallow, _ := git(ctx, dir, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		advice = "this clone is shallow, so deepen it with git fetch --unshallow (in GitHub Actions, fetch-depth: 0)"
	}
	return "", fmt.Errorf("git knows no commit %s: %s", input.Quote(rev, 60), advice)
}

// extract writes a commit's files into the new folder to, as a checkout would.
// It uses an index of its own. (git archive would leave out submodules, and whatever is marked export-ignore.)
func (f *Folder) extract(ctx context.Context, repository, commit, to string) error {
	if err := os.MkdirAll(to, 0o777); err != nil {
		return err
	}
	gitDir, err := git(ctx, repository, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return err
	}
	env := []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + to, "GIT_INDEX_FILE=" + filepath.Join(f.dir, "index")}
	// These settings keep git from running hooks, leaving out files, and writing beside the real index.
	settings := []string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=", "-c", "core.splitIndex=false",
		"-c", "core.sparseCheckout=false", "-c", "submodule.recurse=false"}
	var entries string // what the last step prints
	for _, step := range [][]string{{"read-tree", commit}, {"checkout-index", "--all"}, {"ls-files", "--stage", "-z"}} {
		entries, err = gitWith(ctx, env, to, slices.Concat(settings, step)...)
		if err != nil {
			return err
		}
	}
	for entry := range strings.SplitSeq(entries, "\x00") {
		const submoduleMode = "160000 "
		rest, isSubmodule := strings.CutPrefix(entry, submoduleMode)
		pinned, path, _ := strings.Cut(rest, " 0\t")
		// A submodule that the work tree does without stays empty here too.
		if !isSubmodule || !exists(filepath.Join(repository, path, ".git")) {
			continue
		}
		if err := f.extract(ctx, filepath.Join(repository, path), pinned, filepath.Join(to, path)); err != nil {
			return fmt.Errorf("submodule %s: %w", path, err)
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
