package verify

import (
	"context"
	"fmt"
)

// quickN is the largest board that Quick counts.
const quickN = 11

// Quick checks one rung on small boards, on one thread and on several, in a
// fraction of a second. Its error is one line, about the first check that failed.
func Quick(ctx context.Context, variant string) error {
	checks, err := Ladder(ctx, LadderOptions{Variants: []string{variant}, MaxN: quickN})
	for _, c := range checks {
		if !c.OK {
			return fmt.Errorf("%s failed verification: %s", c.Variant, c.Detail)
		}
	}
	return err
}
