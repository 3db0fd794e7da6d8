package verdicts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/verify"
)

func TestARepeatedErrorIsSaidOnce(t *testing.T) {
	for _, c := range []struct {
		detail, text string
		want         int
	}{
		{`ended with exit status 1 and said "no room for %d queens"`, "no room", 1},
		{`printed "Total: %d"` + judge.AloneAdvice, "print the count alone", 1},
		{`printed "Total: %d"` + judge.AloneAdvice, "Total: ", 6},
		{`gave 7, and the count is %d`, "gave 7", 6},
	} {
		var table Table
		var text string
		j := verify.Judgement{FirstFailingN: new(1)}
		for n := 1; n <= 5; n++ {
			j.Runs = append(j.Runs, verify.Run{N: n, Verdict: verify.Wrong, Detail: fmt.Sprintf(c.detail, n), Seconds: 0.5, CPUSeconds: 0.25})
			text += table.Row(j.Runs[n-1])
		}
		text += Summary(j)
		if strings.Count(text, c.text) != c.want || strings.Count(text, "0.500 s   0.250 s") != 5 {
			t.Errorf("want %q %d times, and both times in each row:\n%s", c.text, c.want, text)
		}
	}
}
