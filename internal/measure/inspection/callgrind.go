package inspection

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/sys/child"
)

// callgrindFlags make Valgrind's tool callgrind write a line for each instruction.
const callgrindFlags = "--tool=callgrind --quiet --vgdb=no --branch-sim=yes --separate-recs=1 " +
	"--dump-instr=yes --dump-line=no --compress-pos=no --compress-strings=no"

// callgrindEvents has our events by callgrind's names. Bc is a conditional branch, and Bi an indirect one.
var callgrindEvents = map[string]event{"Ir": instructions, "Bc": branches, "Bi": branches, "Bcm": mispredicts, "Bim": mispredicts}

// simulate runs a pass on Valgrind's model of a CPU.
func (w *watch) simulate(ctx context.Context, one pass) (tally, error) {
	file, err := w.build.NewPath("callgrind")
	if err != nil {
		return nil, err
	}
	command := append([]string{w.valgrind, "--callgrind-out-file=" + strings.ReplaceAll(file, "%", "%%")}, strings.Fields(callgrindFlags)...)
	// Go preempts with signals, which callgrind cannot follow.
	env := append([]string{"GODEBUG=" + os.Getenv("GODEBUG") + ",asyncpreemptoff=1"}, steadyEnvironment...)
	if _, err := w.run(ctx, one, gobench.Options{Adjust: func(c *child.Command) { c.Args = append(command, c.Args...) }, Env: env}); err != nil {
		return nil, fmt.Errorf("on Valgrind's simulated CPU, %w", err)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("no figures came from Valgrind: %w", err)
	}
	return parseCallgrind(string(text), w.Path)
}

// parseCallgrind reads the format that Valgrind's manual describes under "Callgrind Format Specification",
// as callgrindFlags shape it. Its addresses are those in the program's file, wherever that was loaded.
func parseCallgrind(text, program string) (tally, error) {
	counted := tally{}
	var names []string // of the figures that follow an address
	afterCall, inLibrary := false, false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "events:"):
			names = strings.Fields(line)[1:]
		case strings.HasPrefix(line, "ob="):
			// A shared library has addresses of its own. ??? is a file that Valgrind cannot name.
			inLibrary = line != "ob="+program && line != "ob=???"
		case strings.HasPrefix(line, "calls="):
			afterCall = true
		case afterCall:
			afterCall = false // this line repeats all that the called function did
		case strings.HasPrefix(line, "0x"):
			if err := counted.addCosts(names, strings.Fields(line), inLibrary); err != nil {
				return nil, fmt.Errorf("cannot read Valgrind's line %q: %w", line, err)
			}
		}
	}
	if len(counted) == 0 {
		return nil, errors.New("the output of Valgrind has no instructions")
	}
	return counted, nil
}

// addCosts reads an address and its figures. Zeros at the end of a line are left out.
func (t tally) addCosts(names, fields []string, inLibrary bool) error {
	address, err := strconv.ParseUint(fields[0], 0, 64)
	if err != nil || len(fields)-1 > len(names) {
		return errors.New("it is not an address and its figures")
	}
	for i, field := range fields[1:] {
		count, err := strconv.ParseUint(field, 10, 64)
		if err != nil {
			return err
		}
		if what, isWanted := callgrindEvents[names[i]]; isWanted {
			t[eventAt{what, anywhere}] += Mean(count)
			if !inLibrary {
				t[eventAt{what, address}] += Mean(count)
			}
		}
	}
	return nil
}
