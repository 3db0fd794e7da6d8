package builds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// git runs a command that only reads the repository, and returns its output without the last newline.
// If git fails without a word, the error is a *gotool.Failure.
func git(ctx context.Context, dir string, args ...string) (string, error) {
	return gitWith(ctx, child.Command{Dir: dir}, args...)
}

func gitWith(ctx context.Context, command child.Command, args ...string) (string, error) {
	// These keep git from rewriting the index, running hooks, leaving out files, and writing beside the real index.
	command.Args = slices.Concat([]string{"git", "--no-optional-locks", "-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=",
		"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "submodule.recurse=false"}, args)
	out, _, err := gotool.Run(ctx, command)
	if failed, ok := errors.AsType[*gotool.Failure](err); ok && failed.Said != "" {
		return "", errors.New("git says: " + gotool.FirstComplaint(failed.Said))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// records splits what git prints with -z.
func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

// resolve returns the full name of the commit that rev stands for.
func resolve(ctx context.Context, dir, rev string) (string, error) {
	// These are two steps because :/text would take a suffix as part of its text.
	object, err := git(ctx, dir, "rev-parse", "--verify", "--quiet", "--end-of-options", rev)
	if err == nil {
		object, err = git(ctx, dir, "rev-parse", "--verify", "--quiet", object+"^{commit}")
	}
	if _, unknown := errors.AsType[*gotool.Failure](err); !unknown {
		return object, err
	}
	advice := cmp.Or(fetchAdvice(ctx, dir, rev), "give a hash, a branch, a tag, or a name such as HEAD~1 or origin/main")
	return "", fmt.Errorf("git knows no commit %s: %s", input.Quote(rev, 60), advice)
}

// MergeBase returns the last commit that rev and HEAD have in common, in the repository around dir.
func MergeBase(ctx context.Context, dir, rev string) (commit string, err error) {
	commit, err = resolve(ctx, dir, rev)
	if err != nil {
		return "", err
	}
	base, err := git(ctx, dir, "merge-base", commit, "HEAD")
	if _, none := errors.AsType[*gotool.Failure](err); !none {
		return base, err
	}
	advice := cmp.Or(fetchAdvice(ctx, dir, rev), "give a branch that this one started from")
	return "", fmt.Errorf("git knows no commit that %s and HEAD have in common: %s", input.Quote(rev, 60), advice)
}

var branchName = regexp.MustCompile(`^\w[\w./-]*$`)

// fetchAdvice says how a shallow clone gets rev and its history, and is empty for any other clone.
// Most shallow ones follow only one branch.
func fetchAdvice(ctx context.Context, dir, rev string) string {
	if shallow, _ := git(ctx, dir, "rev-parse", "--is-shallow-repository"); shallow != "true" {
		return ""
	}
	command := "git fetch --unshallow"
	if branch, remote := strings.CutPrefix(rev, "origin/"); remote && branchName.MatchString(branch) {
		command += fmt.Sprintf(" origin %s:refs/remotes/origin/%[1]s", branch)
	} else if _, err := git(ctx, dir, "rev-parse", "--verify", "--quiet", "--end-of-options", rev); err != nil && branchName.MatchString(rev) {
		command += fmt.Sprintf(" origin %s:%[1]s", rev)
	}
	return fmt.Sprintf("this clone is shallow, so run %s (in GitHub Actions, set fetch-depth: 0)", command)
}
