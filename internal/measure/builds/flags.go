package builds

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// goFlags holds the flags of the user's GOFLAGS. A flag on the command line
// replaces its namesake there, so each that we give must repeat the user's.
type goFlags []string

// goFlag matches a flag as the go command splits them: quotes count only around a whole flag.
var goFlag = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

func splitGoFlags(text string) (flags goFlags) {
	for _, flag := range goFlag.FindAllString(text, -1) {
		if len(flag) > 1 && strings.ContainsAny(flag[:1], `'"`) {
			flag = flag[1 : len(flag)-1]
		}
		flags = append(flags, strings.TrimLeft(flag, "-"))
	}
	return flags
}

// values returns each value that a flag is given.
func (g goFlags) values(name string) (values []string) {
	for _, flag := range g {
		if value, found := strings.CutPrefix(flag, name+"="); found {
			values = append(values, value)
		}
	}
	return values
}

// value returns the last value of a flag, which is the one that counts.
func (g goFlags) value(name string) string {
	values := g.values(name)
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

// UserFlags returns each value that the user's GOFLAGS gives to a flag such as "gcflags".
func (b *Build) UserFlags(name string) []string { return b.folder.userFlags.values(name) }

// withTags returns the flag for the user's build tags and more.
func (g goFlags) withTags(more string) string {
	tags := strings.Fields(strings.ReplaceAll(g.value("tags")+","+more, ",", " "))
	return "-tags=" + strings.Join(tags, ",")
}

// cutPattern splits a value of -gcflags or -ldflags. Without a pattern, it is for the packages on the command line.
func cutPattern(value string) (pattern, flags string) {
	if pattern, flags, found := strings.Cut(value, "="); found && !strings.HasPrefix(value, "-") {
		return pattern, flags
	}
	return "", value
}

func perPackageFlag(name, pattern string, flags ...string) string {
	if pattern != "" {
		pattern += "="
	}
	return "-" + name + "=" + pattern + strings.TrimSpace(strings.Join(flags, " "))
}

// withLinkerFlags returns the flags that give the linker the user's flags and then ours.
// Of the values whose pattern matches a package, the go command uses only the last.
func (g goFlags) withLinkerFlags(ours string) []string {
	args := []string{perPackageFlag("ldflags", "", ours)}
	for _, value := range g.values("ldflags") {
		pattern, theirs := cutPattern(value)
		args = append(args, perPackageFlag("ldflags", pattern, theirs, ours))
	}
	return args
}

// withCompilerFlags is withLinkerFlags for a contender's gcflags. Unless they have a pattern, they are for own.
func (g goFlags) withCompilerFlags(setting, own string) []string {
	ourPattern, ours := cutPattern(setting)
	ourPattern = cmp.Or(ourPattern, own)
	args := []string{perPackageFlag("gcflags", ourPattern, ours)}
	for _, value := range g.values("gcflags") {
		pattern, theirs := cutPattern(value)
		isOwn := pattern == "" || strings.HasPrefix(pattern, ".") || strings.HasPrefix(pattern, strings.TrimSuffix(own, "/..."))
		switch {
		case pattern == "all":
			args = append(args, perPackageFlag("gcflags", ourPattern, theirs, ours))
		case pattern == ourPattern || ourPattern == "all" || ourPattern == own && isOwn:
			args = append(args, perPackageFlag("gcflags", pattern, theirs, ours))
		}
	}
	return args
}

// arguments returns the flags that every go command of a build gets, followed by args.
func (b *Build) arguments(args []string) []string {
	user := b.folder.userFlags
	flags := []string{"-buildvcs=false"} // with it the go command would write to git's index
	if user.value("mod") == "mod" {      // which would let it write to go.mod
		flags = append(flags, "-mod=readonly")
	}
	if b.Tags != "" {
		flags = append(flags, user.withTags(b.Tags))
	}
	if b.GCFlags != "" {
		flags = append(flags, user.withCompilerFlags(b.GCFlags, b.Package.modulePattern())...)
	}
	switch {
	case b.Profile != "":
		flags = append(flags, "-pgo="+b.Profile)
	case b.PGO != "":
		flags = append(flags, "-pgo=off")
	}
	// Without an ID, two builds of the same code are the same bytes.
	linker := "-buildid= " + CacheLines.flag()
	var others []string
	for _, arg := range args {
		if more, isLinkers := strings.CutPrefix(arg, "-ldflags="); isLinkers {
			linker += " " + more
		} else {
			others = append(others, arg)
		}
	}
	return slices.Concat(flags, user.withLinkerFlags(linker), others)
}
