package inspection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// callgrindFlags make Valgrind's tool callgrind write a line for each instruction.
// The caches have fixed sizes, so that every machine gives the same figures.
const callgrindFlags = "--tool=callgrind --quiet --vgdb=no --branch-sim=yes --separate-recs=1 " +
	"--cache-sim=yes --D1=32768,8,64 --I1=32768,8,64 --LL=8388608,16,64 " +
	"--dump-instr=yes --dump-line=no --compress-pos=no --compress-strings=no"

// callgrindEvents has our events by callgrind's names. Bc is a conditional branch, and Bi an indirect one.
// Its mispredictions of indirect branches are left out. It expects each to go where it went last,
// so it misses every call of a fixed cycle, which a real CPU learns.
var callgrindEvents = map[string]event{
	"Ir": instructions, "Bc": branches, "Bi": branches, "Bcm": mispredicts, "D1mr": cacheMisses, "D1mw": cacheMisses,
}

// simulate runs a pass on Valgrind's model of a CPU.
func (w *watch) simulate(ctx context.Context, one pass) (tally, error) {
	file, err := w.build.NewPath("callgrind")
	if err != nil {
		return nil, err
	}
	command := append([]string{w.valgrind, "--callgrind-out-file=" + strings.ReplaceAll(file, "%", "%%")}, strings.Fields(callgrindFlags)...)
	adjust := func(c *child.Command) {
		c.Args = append(command, c.Args...)
		// Go preempts with signals, which callgrind cannot follow.
		c.Env = append(c.Env, "GODEBUG="+lastValue(append(os.Environ(), c.Env...), "GODEBUG")+",asyncpreemptoff=1")
	}
	one.benchmark.Patience *= 10
	if _, err := w.run(ctx, one, gobench.Options{Adjust: adjust, Env: steadyEnvironment}); err != nil {
		return nil, fmt.Errorf("on Valgrind's simulated CPU, %w", err)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("no figures came from Valgrind: %w", err)
	}
	return parseCallgrind(string(text), w.Path)
}

func lastValue(environment []string, name string) (value string) {
	for _, setting := range environment {
		if given, found := strings.CutPrefix(setting, name+"="); found {
			value = given
		}
	}
	return value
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

// checkPath refuses a simulation that never reached code in which the real CPU spent its time.
// Valgrind hides instructions that it cannot run, such as those for SHA-256, and a program then takes another path.
func (t tally) checkPath(recorded *profile.Profile) error {
	const longestInstruction, fewestSamples, fewestPercent = 15, 5, 5
	var unreached, total int64
	var example string
	for _, sample := range recorded.Sample {
		total += sample.Value[0]
		frames := framesOf(sample)
		if frames == nil {
			continue
		}
		address, leaf := sample.Location[0].Address, frames[0].Function
		// The simulation has no garbage collector.
		reached := strings.HasPrefix(leaf.Name, "runtime.") || strings.HasPrefix(leaf.Name, "internal/runtime/")
		for at := address - longestInstruction; at <= address && !reached; at++ {
			_, reached = t[eventAt{instructions, at}]
		}
		if !reached {
			unreached += sample.Value[0]
			example = cmp.Or(example, path.Base(leaf.Name))
		}
	}
	if unreached < fewestSamples || 100*unreached < fewestPercent*total {
		return nil
	}
	return fmt.Errorf("%s of its time is in code that Valgrind did not run, such as %s. That happens if Valgrind lacks an instruction that this CPU has",
		spell.Percent(float64(unreached)/float64(total), 0), example)
}
