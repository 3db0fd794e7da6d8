package builds

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/input"
)

// A Contender is something to time, and how to build and run it. An empty setting is the go command's default.
type Contender struct {
	Name    string // as it was given, without stray spaces
	Subject string // what is timed, such as a benchmark
	GOAMD64 string
	GCFlags string
	Tags    string
	PGO     string // on or off
	Rev     string // empty for the work tree, with its uncommitted changes
	// OwnTests keeps the revision's own test files and testdata, in place of the last contender's.
	OwnTests bool
	// Overlay holds more files that the go command is to see, by their absolute paths. No setting gives it.
	Overlay map[string][]byte

	// These change how the program runs, and not its build.
	CPU int      // GOMAXPROCS, or 0 for the default
	Env []string // as NAME=VALUE
}

// SettingsHelp lists the settings, for a command's help.
const SettingsHelp = `  goamd64=v3   the instruction set that the compiler may use
  gcflags=-B   the compiler's flags, for this module's packages
  tags=purego  build tags
  pgo=on       profile-guided optimisation, with a profile taken for you
  rev=HEAD~1   a commit; without it, the work tree with its uncommitted changes
  cpu=2        the number of threads, as for go test -cpu
  env=GOGC=400 a variable of the program's environment; may be given again`

// TestsHelp is the line of help for the setting that only benchmarks have.
const TestsHelp = `  tests=own    the commit's own tests and testdata, not the last contender's`

// HasSettings reports whether the contender asks for a program of its own.
func (c Contender) HasSettings() bool { return c.Name != c.Subject || len(c.Overlay) > 0 }

// HasBuildSettings reports whether any of its settings is for the go command.
func (c Contender) HasBuildSettings() bool { return c.GOAMD64+c.GCFlags+c.Tags+c.PGO+c.Rev != "" }

// sharesBuild reports whether one build serves both. A profile is of one contender's work, so PGO shares none.
func (c Contender) sharesBuild(other Contender) bool {
	return c.GOAMD64 == other.GOAMD64 && c.GCFlags == other.GCFlags && c.Tags == other.Tags && c.PGO == other.PGO && c.PGO != "on" &&
		c.Rev == other.Rev && c.OwnTests == other.OwnTests && maps.EqualFunc(c.Overlay, other.Overlay, bytes.Equal)
}

// Parse reads a name and any settings, such as "Decode,goamd64=v3,pgo=on".
func Parse(text string) (Contender, error) {
	c, err := parse(text)
	if err != nil {
		return c, fmt.Errorf("contender %s %w", input.Quote(text, 60), err)
	}
	return c, nil
}

// ParseAll reads a base and the contenders to set against it. The example is a command that gives two.
func ParseAll(texts []string, example string) ([]Contender, error) {
	if len(texts) < 2 || len(texts) > maxContenders {
		return nil, fmt.Errorf("compare takes a base and 1 to %d other contenders, as in: %s", maxContenders-1, example)
	}
	var contenders []Contender
	for _, text := range texts {
		c, err := Parse(text)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, c)
	}
	return contenders, nil
}

const (
	// maxContenders bounds the processes, and the time that each turn takes.
	maxContenders = 32
	// maxLength keeps a name within a line of a results file.
	maxLength = 300
	maxCPU    = 1024
)

func parse(text string) (c Contender, err error) {
	if len(text) > maxLength || input.Printable(strings.TrimSpace(text)) != strings.TrimSpace(text) {
		return c, fmt.Errorf("is not one line of at most %d characters", maxLength)
	}
	pieces := strings.Split(text, ",")
	c.Subject = strings.TrimSpace(pieces[0])
	c.Name = c.Subject
	if c.Subject == "" {
		return c, errors.New("does not start with a name: write NAME, or NAME,KEY=VALUE")
	}
	var tests, cpu string
	settings := map[string]*string{
		"goamd64": &c.GOAMD64, "gcflags": &c.GCFlags, "tags": &c.Tags, "pgo": &c.PGO, "rev": &c.Rev, "tests": &tests, "cpu": &cpu,
	}
	var last *string
	for _, piece := range pieces[1:] {
		piece = strings.TrimSpace(piece)
		key, value, hasValue := strings.Cut(piece, "=")
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		setting, known := settings[key]
		if key == "env" { // each has a place of its own
			c.Env = append(c.Env, "")
			setting, known = &c.Env[len(c.Env)-1], true
		}
		// A list of tags has commas of its own, and so have the compiler's -d and GODEBUG.
		inList := last == &c.Tags && !hasValue || last == &c.GCFlags && strings.Contains(c.GCFlags, "-d=") ||
			len(c.Env) > 0 && last == &c.Env[len(c.Env)-1] && (!hasValue || strings.HasPrefix(*last, "GODEBUG="))
		switch {
		case !known && last == nil && strings.Contains(c.Subject, "/"): // a sub-benchmark's name may have commas
			c.Subject += "," + piece
			c.Name = c.Subject
		case !known && inList && piece != "":
			*last += "," + piece
			c.Name += "," + piece
		case !known && !hasValue:
			return c, fmt.Errorf("has %s where a setting belongs: write KEY=VALUE, and put a space between contenders", input.Quote(piece, 30))
		case !known:
			return c, fmt.Errorf("has the unknown setting %s: choose from goamd64, gcflags, tags, pgo, rev, tests, cpu and env", input.Quote(key, 30))
		case value == "":
			return c, fmt.Errorf("has no value for %s: give one, or leave it out", key)
		case *setting != "":
			return c, fmt.Errorf("sets %s twice: leave one out", key)
		default:
			*setting, last = value, setting
			c.Name += "," + key + "=" + value
		}
	}
	c.OwnTests = tests == "own"
	if tests != "" && !c.OwnTests {
		return c, errors.New("has a bad tests: give own, or leave it out to run the last contender's")
	}
	if cpu != "" {
		c.CPU, err = strconv.Atoi(cpu)
		if err != nil || c.CPU < 1 || c.CPU > maxCPU {
			return c, fmt.Errorf("has a bad cpu: give a number of threads from 1 to %d", maxCPU)
		}
	}
	return c, cmp.Or(c.checkValues(), c.checkEnv())
}

// buildVariables are read by the go command. In a program's environment they would silently do nothing.
var buildVariables = []string{"GOAMD64", "GOARM64", "GOARCH", "GOOS", "GOFLAGS", "GOEXPERIMENT", "GOTOOLCHAIN", "CGO_ENABLED"}

func (c Contender) checkEnv() error {
	var names []string
	for _, variable := range c.Env {
		name, _, hasValue := strings.Cut(variable, "=")
		switch {
		case !hasValue || name == "" || strings.Contains(name, " "):
			return errors.New("has a bad env: write env=NAME=VALUE, such as env=GOGC=400")
		case name == "GOMAXPROCS":
			return errors.New("sets GOMAXPROCS: write cpu=N")
		case slices.Contains(buildVariables, name):
			return fmt.Errorf("sets %s, which only the go command reads, but env is for the running program", name)
		case slices.Contains(names, name):
			return fmt.Errorf("sets %s twice: leave one out", name)
		}
		names = append(names, name)
	}
	return nil
}

func (c Contender) checkValues() error {
	switch {
	case !slices.Contains([]string{"", "v1", "v2", "v3", "v4"}, c.GOAMD64):
		return errors.New("has a bad goamd64: give v1, v2, v3 or v4")
	case c.GOAMD64 != "" && runtime.GOARCH != "amd64":
		return fmt.Errorf("sets goamd64, which has no effect on %s: leave it out", runtime.GOARCH)
	case !slices.Contains([]string{"", "on", "off"}, c.PGO):
		return errors.New("has a bad pgo: give on, and compare takes the profile itself, or off")
	case !regexp.MustCompile(`^[\pL\pN_.,]*$`).MatchString(c.Tags):
		return errors.New("has a bad tag: use letters, digits, _ and ., with commas between tags")
	case c.GCFlags != "" && !strings.HasPrefix(c.GCFlags, "-") && !strings.Contains(c.GCFlags, "="):
		return errors.New("has bad gcflags: give the compiler's flags, such as -B or all=-B")
	}
	return nil
}
