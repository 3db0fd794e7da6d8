package long

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/big"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestNoDamageGivesAnotherState(t *testing.T) {
	data := fixture(t, "v1-meet-16.ckpt")
	want, err := Decode(data)
	if err != nil || len(want.Pending) == 0 {
		t.Fatalf("the fixture is %+v, %v", want, err)
	}
	check := func(damaged []byte) {
		if got, err := Decode(damaged); err == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("%q reads as %+v", damaged, got)
		}
	}
	for at := range data {
		check(data[:at])
		changed := bytes.Clone(data)
		for bit := range 8 {
			changed[at] = data[at] ^ 1<<bit
			check(changed)
		}
	}
}

func TestAFileSurvivesWindows(t *testing.T) {
	data := fixture(t, "v1-meet-16.ckpt")
	want, _ := Decode(data)
	crlf := bytes.ReplaceAll(data, []byte("\n"), []byte(" \r\n\r\n"))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(crlf)
	for _, saved := range [][]byte{crlf, append([]byte("\uFEFF"), data...), wide} {
		if got, err := Decode(saved); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", saved, got, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	impossible := func(tally counting.Tally) string {
		tally.Sum = cmp.Or(tally.Sum, new(big.Int))
		return string(Encode(State{N: 8, Scheme: unit.ColumnSets, Shard: counting.Whole, Units: 20, Tally: tally}))
	}
	for text, want := range map[string]string{
		"":                                   "is empty",
		"my thesis, chapter one":             "not an nqueens checkpoint",
		"nqueens checkpoint 2\nanything\n":   "format version 2",
		"nqueens checkpoint 1\nn 8\n":        "damaged",
		impossible(counting.Tally{Next: 21}): "damaged",
		impossible(counting.Tally{Sum: big.NewInt(1)}):            "damaged",
		impossible(counting.Tally{Next: 5, Pending: []int{5}}):    "damaged",
		impossible(counting.Tally{Next: 5, Pending: []int{2, 2}}): "damaged",
	} {
		if _, err := Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestASumIsReadExactlyOrNotAtAll(t *testing.T) {
	for sum, valid := range map[string]bool{
		"36893488147419103230":                    true,  // the most that two units can count
		"36893488147419103231":                    false, // one more
		"340282366920938463463374607431768211461": false, // 2^128 + 5
		"-5":   false,
		"0x10": false,
	} {
		text := "nqueens checkpoint 1\nn 30\nscheme colour-1\nshard 0/1000000\nunits 4\nnext 2\npending\nsum " + sum + "\n"
		s, err := Decode(fmt.Appendf(nil, "%ssha256 %x\n", text, sha256.Sum256([]byte(text))))
		if valid != (err == nil) || valid && s.Sum.String() != sum {
			t.Errorf("%s: got %v, %v", sum, s.Sum, err)
		}
	}
}

func TestTheLargestStateIsSmall(t *testing.T) {
	sum := new(big.Int).Lsh(big.NewInt(1e7), 64)
	s := State{N: unit.MaxBigN, Scheme: unit.Colours, Shard: counting.Whole, Units: 2e7, Tally: counting.Tally{Next: 2e7, Sum: sum}}
	for i := range counting.MaxJobs {
		s.Pending = append(s.Pending, 1e7+i)
	}
	if got, err := Decode(Encode(s)); err != nil || !reflect.DeepEqual(got, s) || len(Encode(s)) > 40<<10 {
		t.Errorf("%d bytes read back with %v", len(Encode(s)), err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(fixture(f, "v1-meet-16.ckpt"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Decode(data)
		if err != nil {
			return
		}
		if again, err := Decode(Encode(s)); err != nil || !reflect.DeepEqual(again, s) || s.Done() < 0 || s.Done() > s.Units {
			t.Errorf("%+v reads back as %+v, %v", s, again, err)
		}
	})
}
