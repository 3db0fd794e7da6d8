package compare

import (
	"context"
	"fmt"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

func openCheckout(ctx context.Context) (*builds.Folder, error) {
	checkout, err := gotool.Checkout(ctx)
	if err != nil {
		return nil, exit.Usage(fmt.Errorf("compare with build settings or --layouts %w", err))
	}
	return builds.Open(ctx, checkout)
}

// build compiles every contender, those without settings too, so that all run under the same conditions.
func (r Request) build(ctx context.Context, folder *builds.Folder, contenders []builds.Contender, n int) ([]*builds.Build, error) {
	var all []*builds.Build
	for _, contender := range contenders {
		build, err := FindRung(ctx, folder, contender)
		if err != nil {
			return nil, exit.Usage(err)
		}
		all = append(all, build)
	}

	layouts := paired.Rounds(r.Budget)
	done := 0
	linked := func() {
		done++
		r.Progress("build", done, layouts*len(all))
	}
	for _, build := range all {
		r.Note(fmt.Sprintf("Building %s in %d layouts.", build.Name, layouts))
		if err := CompileRung(ctx, build, n, layouts, linked); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// layoutLineup gives each round a layout of its own.
func layoutLineup(all []*builds.Build) timing.Lineup {
	return func(ctx context.Context, round int) ([]worker.Runner, func(), error) {
		var commands [][]string
		for _, build := range all {
			commands = append(commands, []string{build.Layouts[round]})
		}
		return timing.Start(ctx, commands...)
	}
}

// buildSettings records the commit of the work tree, and what each contender was built from.
func buildSettings(ctx context.Context, folder *builds.Folder, all []*builds.Build, names []string) []builds.Fact {
	settings := []builds.Fact{{Key: "commit", Value: folder.Commit(ctx)}}
	for i, name := range builds.FitNames(names) {
		settings = append(settings, builds.Fact{Key: name, Value: all[i].Summary()})
	}
	return settings
}
