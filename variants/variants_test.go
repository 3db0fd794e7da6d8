package variants_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/variants"
	"github.com/nqueens/nqueens/variants/bitmask"
	"github.com/nqueens/nqueens/variants/branchless"
	"github.com/nqueens/nqueens/variants/iterative"
	"github.com/nqueens/nqueens/variants/meet"
	"github.com/nqueens/nqueens/variants/meetsimd"
	"github.com/nqueens/nqueens/variants/mirror"
	"github.com/nqueens/nqueens/variants/recursive"
	"github.com/nqueens/nqueens/variants/simd"
	"github.com/nqueens/nqueens/variants/tables"
	"github.com/nqueens/nqueens/variants/unrolled"
)

func TestEachRungIsAPackageAndACatalogueEntry(t *testing.T) {
	// Only code that names a package can reach its Count. These are the packages of the first release.
	counters := map[string]func(int) (uint64, error){
		"recursive": recursive.Count, "iterative": iterative.Count, "tables": tables.Count, "bitmask": bitmask.Count,
		"unrolled": unrolled.Count, "mirror": mirror.Count, "branchless": branchless.Count, "simd": simd.Count,
		"meet": meet.Count, "meetsimd": meetsimd.Count,
	}
	below := []string{""}
	for _, v := range variants.All() {
		if !slices.Contains(below, v.Parent) {
			t.Errorf("%s comes before its parent", v.Name)
		}
		below = append(below, v.Name)
		files, err := v.Source()
		if err != nil {
			t.Fatal(err)
		}
		if _, err := fs.Stat(files, "doc.go"); err != nil {
			t.Errorf("%s: %v", v.Name, err)
		}
	}
	for name, count := range counters {
		v, err := variants.Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(name, "simd") && !v.Available() {
			t.Errorf("%s is plain Go, and unavailable: %s", name, v.Unavailable)
		}
		if got, err := count(9); v.Available() && (got != 352 || err != nil) || !v.Available() && err == nil {
			t.Errorf("%s: got %d, %v", v.Name, got, err)
		}
		for _, n := range []int{-1, 0, v.MaxN + 1} {
			if _, err := count(n); err == nil {
				t.Errorf("%s counts size %d", v.Name, n)
			}
		}
	}
}

func TestTheDefaultCanAlwaysRun(t *testing.T) {
	for n := 1; n <= 28; n++ {
		if v := variants.Fastest(n); !v.Available() || v.MaxN < n {
			t.Errorf("N=%d: the default is %+v", n, v)
		}
	}
}
