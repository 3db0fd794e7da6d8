package judge

import (
	"fmt"
	"math/big"
)

// Counts are the published numbers of solutions for one board size.
type Counts struct {
	Total       uint64 // OEIS A000170
	Unique      uint64 // that differ under rotation and reflection: A002562
	HalfTurn    uint64 // that a half turn leaves unchanged: A032522
	QuarterTurn uint64 // that a quarter turn leaves unchanged: A033148
}

// Published returns the counts for size n from the On-Line Encyclopedia of
// Integer Sequences, and whether there are any: they end at 27.
func Published(n int) (Counts, bool) {
	if n < 1 || n >= len(published) {
		return Counts{}, false
	}
	return published[n], true
}

// CheckPublished refuses a size that Published does not know.
func CheckPublished(n int) error {
	if _, known := Published(n); !known {
		return fmt.Errorf("size %d has no published count to check against: give a size from 1 to %d", n, len(published)-1)
	}
	return nil
}

// PublishedTotal returns the number of solutions for size n and who counted
// them, or nil if nobody has. Unlike Published it goes up to 29, past 64 bits.
func PublishedTotal(n int) (total *big.Int, source string) {
	if counts, ok := Published(n); ok {
		return new(big.Int).SetUint64(counts.Total), "OEIS A000170"
	}
	total, _ = new(big.Int).SetString(recent[n].total, 10)
	return total, recent[n].source
}

// CheckTotal refuses a number of solutions that differs from the published one, if there is one.
func CheckTotal(n int, total *big.Int) error {
	if want, _ := PublishedTotal(n); want != nil && total.Cmp(want) != 0 {
		return fmt.Errorf("the total for N=%d is %d, but the published count is %d", n, total, want)
	}
	return nil
}

// CheckPart refuses the sum of some of a board's units if it passes the published total.
func CheckPart(n int, part *big.Int) error {
	if want, _ := PublishedTotal(n); want != nil && part.Cmp(want) > 0 {
		return fmt.Errorf("a part of the count for N=%d is %d, but the published count of the whole board is %d", n, part, want)
	}
	return nil
}

// CheckUnique is CheckTotal for the solutions that differ under rotation and reflection.
func CheckUnique(n int, unique *big.Int) error {
	if want, known := Published(n); known && unique.Cmp(new(big.Int).SetUint64(want.Unique)) != 0 {
		return fmt.Errorf("%d solutions for N=%d are unique, but the published number is %d", unique, n, want.Unique)
	}
	return nil
}

var recent = map[int]struct{ total, source string }{
	28: {"2564269152506723832", "ColorSplit (github.com/SergeyChere/colorsplit-nqueens) and pnqueens (github.com/peterallenwebb/pnqueens), which agree"},
	29: {"28898919943828158328", "pnqueens (github.com/peterallenwebb/pnqueens); no second computation is known"},
}

// Nothing that counts may import these tables; a test sees to that.
var published = [...]Counts{
	1:  {1, 1, 1, 1},
	2:  {0, 0, 0, 0},
	3:  {0, 0, 0, 0},
	4:  {2, 1, 2, 2},
	5:  {10, 2, 2, 2},
	6:  {4, 1, 4, 0},
	7:  {40, 6, 8, 0},
	8:  {92, 12, 4, 0},
	9:  {352, 46, 16, 0},
	10: {724, 92, 12, 0},
	11: {2680, 341, 48, 0},
	12: {14200, 1787, 80, 8},
	13: {73712, 9233, 136, 8},
	14: {365596, 45752, 420, 0},
	15: {2279184, 285053, 1240, 0},
	16: {14772512, 1846955, 3000, 64},
	17: {95815104, 11977939, 8152, 128},
	18: {666090624, 83263591, 18104, 0},
	19: {4968057848, 621012754, 44184, 0},
	20: {39029188884, 4878666808, 144620, 480},
	21: {314666222712, 39333324973, 375664, 704},
	22: {2691008701644, 336376244042, 1250692, 0},
	23: {24233937684440, 3029242658210, 3581240, 0},
	24: {227514171973736, 28439272956934, 11675080, 3328},
	25: {2207893435808352, 275986683743434, 34132592, 3264},
	26: {22317699616364044, 2789712466510289, 115718268, 0},
	27: {234907967154122528, 29363495934315694, 320403024, 0},
}
