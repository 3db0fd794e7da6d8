package judge

import (
	"fmt"
	"strings"
	"testing"
)

func TestARepeatedErrorIsSaidOnce(t *testing.T) {
	for _, c := range []struct {
		ending       Ending
		prints, text string
		want         int
	}{
		{Failed, "no room for %d queens", "no room", 1},
		{Exited, "Total: %d", "print the count alone", 1},
		{Exited, "Total: %d", "Total: ", 6},
		{Exited, "7%d", "gave 7", 6},
	} {
		var table RunLog
		var text string
		var runs []Run
		for n := 1; n <= 5; n++ {
			runs = append(runs, judgeOutcome(n, Outcome{Ending: c.ending, Stdout: fmt.Sprintf(c.prints, n)}))
			text += table.Row(runs[n-1])
		}
		if text += Summary(judgeRuns(runs)); strings.Count(text, c.text) != c.want {
			t.Errorf("want %q %d times:\n%s", c.text, c.want, text)
		}
	}
}
