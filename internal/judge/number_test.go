package judge

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestTheLastWholeNumber(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "",
		"no digits":                          "",
		"3.14":                               "",
		"92":                                 "92",
		"Board size (1-14)? Found 92.\r\n":   "92",
		"경우의 수: 92개":                         "92",
		"解の数は92です":                           "92",
		"\xb0\xe1\xb0\xfa92\xb0\xb3":         "92", // a legacy encoding
		"\xff\xfeN\x00:\x009\x002\x00\n\x00": "92",
		"[2,4,1,3]\n[3,1,4,2]\n2\n":          "2",
		"8,92":                               "92",
		"total 365,596":                      "365596",
		"1,234,567.5 then":                   "",
		"92 in 0.031 s, or 3.1e-02, v1.2.3":  "92",
		"\x1b[1;32m92\x1b[0m\n":              "92",
		"searching...92":                     "92",
		"-----92":                            "92",
		"count-92":                           "92",
		"-92":                                "-92",
		"count = -92":                        "-92",
		"92\n" + strings.Repeat(". Q .\n", 20_000): "92",
	} {
		o := newOutput(true)
		io.Copy(o, iotest.OneByteReader(strings.NewReader(text)))
		if got := o.lastNumber(8).number; got != want {
			t.Errorf("%.60q: got %q, want %q", text, got, want)
		}
	}
}

func TestASizeAndACountOnOneLine(t *testing.T) {
	for _, c := range []struct {
		n                   int
		text, number, other string
	}{
		{9, "9,352", "352", "9352"},
		{9, "bitmask,9,352,0.125", "352", "9352"},
		{9, "N=9_352", "352", "9352"},
		{9, "9 352", "352", "9352"},
		{9, "9\t352", "352", ""},
		{9, "9;352", "352", ""},
		{9, "9-352", "352", ""},
		{9, "(9, 352)", "352", ""},
		{9, "0.125,352", "352", ""},
		{9, "352 in 1.250 s", "352", ""},
		{9, "9.352", "", "352"},
		{9, "9 352.0", "9", "352"},
		{9, "9,125,352", "125352", "352"},
		{9, "9,352,123.5", "", "352"},
		{9, "1,352", "1352", "352"},
		{9, "1 352", "352", "1352"},
		{12, "12,14200", "14200", ""},
		{12, "12 14,200", "14200", ""},
		{12, "12: 14'200", "14200", ""},
		{12, "12: 14\u202f200", "14200", ""},
		{12, "12: 14 200", "200", "14200"},
		{12, "12: 14.200", "12", "14200"},
		{14, "14,365,596", "365596", "14365596"},
		{14, "3,65,596", "65596", "365596"},
	} {
		r := readLastNumber(c.text+"\n", c.n)
		_, other := r.otherReading(map[int]string{9: "352", 12: "14200", 14: "365596"}[c.n])
		if r.number != c.number || other != c.other {
			t.Errorf("%q at N=%d: got %q or %q, want %q or %q", c.text, c.n, r.number, other, c.number, c.other)
		}
	}
}

func TestEndlessOutputIsReadInBoundedMemory(t *testing.T) {
	for _, piece := range []string{"7", "x", "123,", "1.", "4 2\n"} {
		o := newOutput(true)
		io.WriteString(o, strings.Repeat(piece, 100_000))
		if kept := len(o.end.text); kept > 2*keptTail+1 || len(o.start) > MaxOutput+1 {
			t.Errorf("%q: kept %d and %d bytes", piece, kept, len(o.start))
		}
	}
}
