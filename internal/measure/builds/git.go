package builds

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/input"
)

// git runs a command that only reads the repository.
func git(ctx context.Context, dir string, args ...string) ([]byte, error) {
	// Even git status would otherwise rewrite the index.
	cmd := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "-C", dir}, args...)...)
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		said, _, _ := strings.Cut(string(failed.Stderr), "\n")
		return nil, errors.New("git says: " + said)
	}
	return out, err
}

// resolve returns the full name of the commit that rev stands for.
func resolve(ctx context.Context, root, rev string) (string, error) {
	out, err := git(ctx, root, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if _, unknown := errors.AsType[*exec.ExitError](err); unknown {
		return "", fmt.Errorf("git knows no commit %s: give a hash, a branch, a tag or a name such as HEAD~1", input.Quote(rev, 60))
	}
	if err != nil {
		return "", fmt.Errorf("rev needs git and a clone: %w", err)
	}
	return strings.TrimSpace(string(out)), nil
}

// extract copies a commit's files into dir.
func extract(ctx context.Context, root, commit, dir string) error {
	archive, err := git(ctx, root, "archive", "--format=zip", "-0", commit)
	if err != nil {
		return err
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	return os.CopyFS(dir, files)
}
