package report

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// fileNames names files for a page that may be published: by as little of each
// path's end as tells it from the others, and never by an absolute path.
func fileNames(paths []string) []string {
	parts := make([][]string, len(paths))
	for i, p := range paths {
		p = filepath.Clean(results.Name(p))
		p = strings.TrimPrefix(p, filepath.VolumeName(p))
		parts[i] = strings.Split(strings.TrimPrefix(filepath.ToSlash(p), "/"), "/")
	}
	names := make([]string, len(paths))
	uses := map[string]int{}
	for i, own := range parts {
		length := 1
		for _, other := range parts {
			if !slices.Equal(own, other) {
				length = max(length, commonEnd(own, other)+1)
			}
		}
		name := input.Printable(path.Join(own[max(len(own)-length, 0):]...))
		uses[name]++
		if uses[name] > 1 {
			name += fmt.Sprintf(" (%d)", uses[name])
		}
		names[i] = name
	}
	return names
}

// commonEnd is the number of parts with which both paths end.
func commonEnd(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// withoutDirectories cuts each absolute path in a build's settings, such as a profile's, down to its file name.
func withoutDirectories(settings string) string {
	words := strings.Split(settings, " ")
	for i, word := range words {
		value := strings.LastIndex(word, "=") + 1
		if filepath.IsAbs(word[value:]) || path.IsAbs(word[value:]) {
			words[i] = word[:value] + filepath.Base(word[value:])
		}
	}
	return strings.Join(words, " ")
}
