package long

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/safefile"
	"github.com/nqueens/nqueens/verify"
)

var slow = flag.Bool("slow", false, "also run the checks that only CI needs")

func writeFile(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func tempFile(t *testing.T, data []byte) string {
	return writeFile(t, filepath.Join(t.TempDir(), "count.ckpt"), data)
}

func finish(t *testing.T, r counting.Request, path string) uint64 {
	t.Helper()
	c, err := Open(r, path)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	if err := c.Run(t.Context(), counting.Options{Jobs: 3}); err != nil {
		t.Fatal(err)
	}
	return c.Sum.Uint64()
}

// rungsOf names the project's rungs of a scheme that this machine can run.
func rungsOf(scheme unit.Scheme) (names []string) {
	for _, rung := range catalogue.All() {
		if rung.Available() && rung.Scheme == scheme && !rung.Added {
			names = append(names, rung.Name)
		}
	}
	return names
}

// The fixtures are real interrupted counts. Every release must finish them, with any rung of their scheme.
func TestVersion1FilesCanBeFinished(t *testing.T) {
	for name, n := range map[string]int{
		"v1-colour-14.ckpt": 14, "v1-colour-15.ckpt": 15, "v1-meet-16.ckpt": 16, "v1-meet-15.ckpt": 15,
		"v1-colour2-16.ckpt": 16, "v1-mirror-13.ckpt": 13, "v1-prefix-11.ckpt": 11,
	} {
		saved, err := Decode(fixture(t, name))
		if err != nil || saved.Finished() || saved.Sum.Sign() == 0 {
			t.Fatalf("%s is %+v, %v", name, saved, err)
		}
		rungs := []string{""}
		if *slow {
			rungs = append(rungs, rungsOf(saved.Scheme)...)
		}
		for _, rung := range rungs {
			path := tempFile(t, fixture(t, name))
			writeFile(t, safefile.Beside(path, ".09afc3e1.tmp"), fixture(t, name)[:40]) // a write torn by a crash
			want, _ := verify.Published(n)
			if got := finish(t, counting.Request{N: n, Variant: rung, Shard: counting.Whole}, path); got != want.Total {
				t.Errorf("%s with %q: got %d, want %d", name, rung, got, want.Total)
			}
			if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 && runtime.GOOS != "windows" {
				t.Errorf("%s: files are left behind: %v", name, left)
			}
		}
	}
}

func TestAnyColourRungFinishesWhatAnotherBegan(t *testing.T) {
	const n = 11
	want, _ := verify.Published(n)
	for _, first := range rungsOf(unit.Colours) {
		rung, _ := catalogue.Lookup(first)
		plan := rung.Split(n)
		begun := State{N: n, Scheme: plan.Scheme, Shard: counting.Whole, Units: plan.Units}
		plan.Units /= 2
		sum, err := plan.Sum(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		begun.Tally = counting.Tally{Next: plan.Units, Sum: new(big.Int).SetUint64(sum)}
		for _, second := range rungsOf(unit.Colours) {
			if got := finish(t, counting.Request{N: n, Variant: second}, tempFile(t, Encode(begun))); got != want.Total {
				t.Errorf("%s and then %s: got %d, want %d", first, second, got, want.Total)
			}
		}
	}
}

func TestANewCheckpointHasOneSchemeOnEveryMachine(t *testing.T) {
	for _, n := range []int{1, 8, 11, 14} {
		path := filepath.Join(t.TempDir(), "new")
		finish(t, counting.Request{N: n, Shard: counting.Whole}, path)
		if s, err := Read(path); err != nil || s.Scheme != unit.Colours || !s.Finished() {
			t.Errorf("N=%d: got %+v, %v", n, s, err)
		}
	}
}

func TestTheWrongFileIsRefusedAndLeftAlone(t *testing.T) {
	good := fixture(t, "v1-meet-16.ckpt")
	state := func(scheme unit.Scheme, units int) []byte {
		return Encode(State{N: 16, Scheme: scheme, Shard: counting.Whole, Units: units, Tally: counting.Tally{Sum: new(big.Int)}})
	}
	for _, c := range []struct {
		data    []byte
		request counting.Request
		want    string
	}{
		{good, counting.Request{N: 17, Shard: counting.Whole}, "a count of N=16, not N=17"},
		{good, counting.Request{N: 16, Shard: counting.Shard{Index: 1, Of: 4}}, "holds a whole count, not shard 1/4"},
		{good, counting.Request{N: 16, Shard: counting.Whole, Variant: "bitmask"}, "leave out --variant"},
		{good, counting.Request{N: 16, Scheme: unit.Prefixes}, "leave out --scheme to resume it"},
		{good, counting.Request{N: 16, Scheme: "meet"}, "unknown scheme"},
		{good[:len(good)-9], counting.Request{N: 16, Shard: counting.Whole}, "damaged"},
		{state(unit.ColumnSets, 7), counting.Request{N: 16, Shard: counting.Whole}, `the split of scheme "meet-1" has changed`},
		{state("meet-9", 7), counting.Request{N: 16, Shard: counting.Whole}, "no rung here has that scheme"},
		{[]byte("notes"), counting.Request{N: 16, Shard: counting.Whole}, "not an nqueens checkpoint"},
	} {
		path := tempFile(t, c.data)
		if _, err := Open(c.request, path); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		after, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(filepath.Dir(path)); !bytes.Equal(after, c.data) || len(files) != 1 {
			t.Errorf("%s: the file or its directory was changed", c.want)
		}
	}
}

func TestOnlyOneHolder(t *testing.T) {
	r, path := counting.Request{N: 8, Shard: counting.Whole}, filepath.Join(t.TempDir(), "held")
	first, err := Open(r, path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Open(r, path); !errors.Is(err, ErrInUse) {
		t.Errorf("got %v while the file is held", err)
	}
	first.Close()
	if got := finish(t, r, path); got != 92 {
		t.Errorf("got %d once it is free", got)
	}
}

func TestMerge(t *testing.T) {
	dir := t.TempDir()
	shards := func(n, of int) (paths []string) {
		for i := range of {
			paths = append(paths, filepath.Join(dir, fmt.Sprint(n, "-", i, "-", of)))
			finish(t, counting.Request{N: n, Shard: counting.Shard{Index: i, Of: of}}, paths[i])
		}
		return paths
	}
	s := shards(11, 6)
	if n, total, err := Merge([]string{s[4], s[0], s[5], s[2], s[1], s[3]}); n != 11 || total.String() != "2680" || err != nil {
		t.Errorf("got N=%d, %d, %v", n, total, err)
	}
	if _, total, err := Merge(shards(4, 7)); total.String() != "2" || err != nil {
		t.Errorf("with empty shards: got %d, %v", total, err)
	}

	altered := func(path string, alter func(*State)) string {
		state, _ := Read(path)
		alter(&state)
		return tempFile(t, Encode(state))
	}
	for want, paths := range map[string][]string{
		"(missing: 1-3,5): rerun shards 1-3,5 of 6":          {s[0], s[4]},
		"(missing: 5; unfinished: 4): rerun shards 4-5 of 6": {s[0], s[1], s[2], s[3], altered(s[4], func(s *State) { s.Next-- })},
		"shard 0/6 is given twice":                           {s[0], s[1], altered(s[0], func(*State) {})},
		"N=10 in 6 shards":                                   {s[0], altered(s[1], func(s *State) { s.N = 10 })},
		"N=11 in 7 shards":                                   {s[0], altered(s[1], func(s *State) { s.Shard.Of = 7 })},
		"scheme prefix-1":                                    {s[0], altered(s[1], func(s *State) { s.Scheme = unit.Prefixes })},
		"cannot read":                                        {s[0], filepath.Join(dir, "gone")},
		"nothing to merge":                                   nil,
	} {
		if _, total, err := Merge(paths); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %d, %v; want %q", total, err, want)
		}
	}
}

func TestMergeTakesExactlyTheUnitsThatOneSplitGives(t *testing.T) {
	const shards = 3
	possible := map[[shards]int]bool{}
	for units := range 12 {
		var dealt [shards]int
		for index := range dealt {
			dealt[index] = counting.Shard{Index: index, Of: shards}.Plan(unit.Plan{Units: units}).Units
		}
		possible[dealt] = true
	}
	for code := range 4 * 4 * 4 {
		units := [shards]int{code % 4, code / 4 % 4, code / 16}
		var files []shardFile
		for _, index := range []int{1, 2, 0} {
			files = append(files, shardFile{State: State{Shard: counting.Shard{Index: index, Of: shards}, Units: units[index]}})
		}
		if err := checkOneSplit(files); (err == nil) != possible[units] {
			t.Errorf("shards of %v units: got %v", units, err)
		}
	}
}

// A run began on another scheme than new counts take, and some shards then started without --scheme.
func TestMergeNamesWhatMendsAMixture(t *testing.T) {
	const n, shards, begun = 11, 4, unit.MirroredPrefixes
	dir := t.TempDir()
	shard := func(index int, scheme unit.Scheme) string {
		path := filepath.Join(dir, fmt.Sprint(index))
		finish(t, counting.Request{N: n, Scheme: scheme, Shard: counting.Shard{Index: index, Of: shards}}, path)
		return path
	}
	refused := func(want string, paths ...string) {
		t.Helper()
		if _, _, err := Merge(paths); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	first, stray, third := shard(0, begun), shard(1, ""), shard(2, begun)
	refused("rerun shards 1,3 of 4 with --scheme mirror-1", first, third)
	refused("rerun shards 0,2-3 of 4", stray)
	refused("move away the files of shards 1, and rerun shards 1-3 of 4 with --scheme mirror-1", stray, first)
	refused("move away the files of shards 1, and rerun shards 1,3 of 4 with --scheme mirror-1", stray, first, third)

	os.Remove(stray)
	if _, total, err := Merge([]string{first, shard(1, begun), third, shard(3, begun)}); total.String() != "2680" || err != nil {
		t.Errorf("once mended: got %d, %v", total, err)
	}
}

func TestMergePasses64Bits(t *testing.T) {
	var paths []string
	for index := range 3 {
		sum := new(big.Int).Lsh(big.NewInt(1), 65)
		sum.Add(sum, big.NewInt(int64(index-2)))
		s := State{N: unit.MaxBigN, Scheme: unit.Colours, Shard: counting.Shard{Index: index, Of: 3}, Units: 5, Tally: counting.Tally{Next: 5, Sum: sum}}
		paths = append(paths, tempFile(t, Encode(s)))
	}
	if _, total, err := Merge(paths); err != nil || total.String() != "110680464442257309693" { // 6 * 2^64 - 3
		t.Errorf("got %v, %v", total, err)
	}
}
