// Package builds compiles a Go package with given settings, or as a given
// commit has it. It writes only to a temporary folder: never to the work tree,
// and never to git.
package builds

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/input"
)

// A Contender is something to time, and how to build it. An empty setting is the go command's default.
type Contender struct {
	Name    string // as it was given, without stray spaces
	Subject string // what is timed, such as a benchmark
	GOAMD64 string
	GCFlags string
	Tags    string
	PGO     string // on or off
	Rev     string // empty for the work tree, with its uncommitted changes
}

// SettingsHelp lists the settings, for a command's help.
const SettingsHelp = `  goamd64=v3   the instruction set that the compiler may use
  gcflags=-B   the compiler's flags, for this module's packages
  tags=purego  build tags
  pgo=on       profile-guided optimisation, with a profile taken for you
  rev=HEAD~1   a commit; without it, the work tree with its uncommitted changes`

// HasSettings reports whether the contender asks for a build of its own.
func (c Contender) HasSettings() bool { return c.Name != c.Subject }

// Parse reads a name and any settings, such as "Decode,goamd64=v3,pgo=on".
func Parse(text string) (Contender, error) {
	c, err := parse(text)
	if err != nil {
		return c, fmt.Errorf("contender %s %w", input.Quote(text, 60), err)
	}
	return c, nil
}

// maxLength keeps a name within a line of a results file.
const maxLength = 300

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
	settings := map[string]*string{"goamd64": &c.GOAMD64, "gcflags": &c.GCFlags, "tags": &c.Tags, "pgo": &c.PGO, "rev": &c.Rev}
	var last *string
	for _, piece := range pieces[1:] {
		piece = strings.TrimSpace(piece)
		key, value, hasValue := strings.Cut(piece, "=")
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		setting, known := settings[key]
		// A list of tags has commas of its own, and so has the compiler's -d.
		inList := last == &c.Tags && !hasValue || last == &c.GCFlags && strings.Contains(c.GCFlags, "-d=")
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
			return c, fmt.Errorf("has the unknown setting %s: choose from goamd64, gcflags, tags, pgo and rev", input.Quote(key, 30))
		case value == "":
			return c, fmt.Errorf("has no value for %s: give one, or leave it out", key)
		case *setting != "":
			return c, fmt.Errorf("sets %s twice: leave one out", key)
		default:
			*setting, last = value, setting
			c.Name += "," + key + "=" + value
		}
	}
	return c, c.checkValues()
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

// arguments returns the contender's flags for go build, apart from the profile.
// The compiler's flags go to the packages that match own, unless they name their own pattern.
func (c Contender) arguments(own string) []string {
	var args []string
	if c.Tags != "" {
		args = append(args, "-tags="+c.Tags)
	}
	switch {
	case strings.HasPrefix(c.GCFlags, "-"):
		args = append(args, "-gcflags="+own+"="+c.GCFlags)
	case c.GCFlags != "":
		args = append(args, "-gcflags="+c.GCFlags)
	}
	return args
}

func (c Contender) environment() []string {
	if c.GOAMD64 == "" {
		return nil
	}
	return []string{"GOAMD64=" + c.GOAMD64}
}
