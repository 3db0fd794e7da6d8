package source

import "testing"

const testdata = "internal/study/source/testdata/"

// These have a rung with no parent, a difference, driver code in a difference, and assembly beside its Go.
func TestWholeOutputs(t *testing.T) {
	screen := Screen{Width: 100}
	golden(t, testdata+"recursive.txt", lessonOf(t, "recursive").Text(screen))
	for _, name := range []string{"bitmask", "mirror", "simd"} {
		golden(t, testdata+name+"-diff.txt", lessonOf(t, name).Diff(screen))
	}
}
