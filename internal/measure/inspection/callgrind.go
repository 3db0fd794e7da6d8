package inspection

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// events is what a CPU did.
type events struct{ instructions, branches, mispredicts Mean }

func (e events) plus(other events) events {
	return events{e.instructions + other.instructions, e.branches + other.branches, e.mispredicts + other.mispredicts}
}

// beyond returns what a longer run did beyond a shorter one, for each of its further operations.
func (e events) beyond(shorter events, operations int) events {
	each := func(more Mean) Mean { return max(more, 0) / Mean(operations) }
	return events{each(e.instructions - shorter.instructions), each(e.branches - shorter.branches), each(e.mispredicts - shorter.mispredicts)}
}

// A simulation is what Valgrind's model of a CPU did in one run.
type simulation struct {
	total events
	// at has the program's instructions, by their addresses in its file. Callgrind
	// writes those, wherever a position-independent program was loaded.
	at map[uint64]events
}

// callgrindFlags make Valgrind's tool callgrind write a line for each instruction to a file.
func callgrindFlags(file string) []string {
	return []string{
		"--tool=callgrind", "--quiet", "--vgdb=no", "--branch-sim=yes", "--separate-recs=1",
		"--dump-instr=yes", "--dump-line=no", "--compress-pos=no", "--compress-strings=no",
		"--callgrind-out-file=" + strings.ReplaceAll(file, "%", "%%"),
	}
}

// parseCallgrind reads the format that Valgrind's manual describes under
// "Callgrind Format Specification", as callgrindFlags shape it.
func parseCallgrind(text, program string) (simulation, error) {
	s := simulation{at: map[uint64]events{}}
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
			address, costs, err := parseCosts(names, strings.Fields(line))
			if err != nil {
				return s, fmt.Errorf("cannot read Valgrind's line %q: %w", line, err)
			}
			s.total = s.total.plus(costs)
			if !inLibrary {
				s.at[address] = s.at[address].plus(costs)
			}
		}
	}
	if len(s.at) == 0 {
		return s, errors.New("the output of Valgrind has no instructions")
	}
	return s, nil
}

// parseCosts reads an address and its figures. Zeros at the end of a line are left out.
func parseCosts(names, fields []string) (address uint64, costs events, err error) {
	if len(fields)-1 > len(names) {
		return 0, costs, errors.New("too many figures")
	}
	for i, field := range fields[1:] {
		value, err := strconv.ParseUint(field, 10, 64)
		if err != nil {
			return 0, costs, err
		}
		switch names[i] {
		case "Ir":
			costs.instructions += Mean(value)
		case "Bc", "Bi": // conditional and indirect branches
			costs.branches += Mean(value)
		case "Bcm", "Bim":
			costs.mispredicts += Mean(value)
		}
	}
	address, err = strconv.ParseUint(fields[0], 0, 64)
	return address, costs, err
}
