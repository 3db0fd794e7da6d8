package main

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"github.com/nqueens/nqueens/internal/counting"
)

var eights = []string{
	"8", " 8 ", "+8", "08", "8\r\n", "\n\n\t8\n\n", "\u00a08", "\uFEFF8\r\n",
	"\xff\xfe8\x00\r\x00\n\x00", "\xfe\xff\x008\x00\n",
}

func TestReadSizeTakesWhatPeopleType(t *testing.T) {
	for _, text := range eights {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if n, err := readSize(r); n != 8 || err != nil {
				t.Errorf("%q: got %d, %v", text, n, err)
			}
		}
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat(string(e), len(p))), nil }

func TestReadSizeNamesTheProblem(t *testing.T) {
	for r, want := range map[io.Reader]string{
		strings.NewReader(""): "empty", strings.NewReader("\uFEFF\r\n"): "empty",
		strings.NewReader("0"): "out of range", strings.NewReader("-1"): "out of range", strings.NewReader("29"): "out of range",
		strings.NewReader(strings.Repeat("9", 30)): "out of range",
		strings.NewReader("8.5"):                   "not a board size", strings.NewReader("eight"): "not a board size",
		strings.NewReader("8\xff"): "not a board size", strings.NewReader("8 9"): "more than a board size",
		endless("8\n"): "more than a board size", endless("\n"): "longer than", endless("\x00"): "longer than",
	} {
		if n, err := readSize(r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %d, %v; want %q", r, n, err, want)
		}
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string][]int{"8": {8}, "12, 8,12": {8, 12}, "4-6,9": {4, 5, 6, 9}, "": nil, "8,": nil, "6-4": nil, "-4": nil, "1-29": nil} {
		if got, err := counting.ParseSizeList(text); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

// Whatever the input, a parser gives a value in range or one printable line.
func FuzzParsers(f *testing.F) {
	for _, text := range append(eights, "4-6,9", "\x1b[2J") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		check := func(inRange bool, err error) {
			if err == nil && !inRange || err != nil && (strings.ContainsFunc(err.Error(), unicode.IsControl) || len(err.Error()) > 600) {
				t.Errorf("%q: in range %v, error %v", text, inRange, err)
			}
		}
		n, err := readSize(strings.NewReader(text))
		check(n >= 1 && n <= 28, err)
		sizes, err := counting.ParseSizeList(text)
		check(len(sizes) > 0 && sizes[0] >= 1 && sizes[len(sizes)-1] <= 28, err)
	})
}
