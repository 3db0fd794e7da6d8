package input

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode"
)

var eights = []string{
	"8", " 8 ", "+8", "08", "8\r\n", "\n\n\t8\n\n", "\u00a08", "\uFEFF8\r\n",
	"\xff\xfe8\x00\r\x00\n\x00", "\xfe\xff\x008\x00\n", "8\x00\n\x00", "\x008",
}

func TestReadSizeTakesWhatPeopleType(t *testing.T) {
	for _, text := range eights {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if n, err := ReadSize(r); n != 8 || err != nil {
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
		if n, err := ReadSize(r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %d, %v; want %q", r, n, err, want)
		}
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string][]int{"8": {8}, "12, 8,12": {8, 12}, "4-6,9": {4, 5, 6, 9}, "": nil, "8,": nil, "6-4": nil, "-4": nil, "1-29": nil} {
		if got, err := Sizes(text); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]time.Duration{"10": 10 * time.Second, "0.5 s": time.Second / 2, "1m30s": 90 * time.Second, "0": 0, "-1s": 0, "nan": 0} {
		if got, err := Duration(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]int64{"128MB": 128 << 20, "128 MiB": 128 << 20, "1.5g": 3 << 29, "64k": 64 << 10, "128": 0, "0MB": 0, "lots": 0} {
		if got, err := Memory(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

// Whatever the input, a parser gives a value in range or one printable line.
func FuzzParsers(f *testing.F) {
	for _, text := range append(eights, "4-6,9", "1m30s", "128MB", "\x1b[2J") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		check := func(inRange bool, err error) {
			if err == nil && !inRange || err != nil && (strings.ContainsFunc(err.Error(), unicode.IsControl) || len(err.Error()) > 600) {
				t.Errorf("%q: in range %v, error %v", text, inRange, err)
			}
		}
		n, err := ReadSize(strings.NewReader(text))
		check(n >= 1 && n <= 28, err)
		sizes, err := Sizes(text)
		check(len(sizes) > 0 && sizes[0] >= 1 && sizes[len(sizes)-1] <= 28, err)
		d, err := Duration(text)
		check(d > 0, err)
		bytes, err := Memory(text)
		check(bytes > 0, err)
	})
}
