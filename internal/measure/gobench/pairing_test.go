package gobench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

// listed returns what a contender has. A name that ends in ! skips.
func listed(t *testing.T, contender string, tests builds.Tests, names string) *listing {
	c, err := builds.Parse(contender)
	if err != nil {
		t.Fatal(err)
	}
	l := &listing{Contender: c, program: &builds.TestProgram{Tests: tests}}
	for name := range strings.FieldsSeq(names) {
		var f Found
		var skipped bool
		if f.Name, skipped = strings.CutSuffix(name, "!"); skipped {
			f.Problem = &Problem{f.Name, "skips", Skips}
		}
		l.found = append(l.found, f)
	}
	return l
}

func TestEveryBenchmarkIsAccountedFor(t *testing.T) {
	const shared, own = builds.SharedTests, builds.OwnTestsAsked
	renamed := listed(t, ".,rev=HEAD", own, "Old/a")
	renamed.program.Renamed = map[string]string{"BenchmarkOld": "BenchmarkNew"}
	gaining := listed(t, ".,rev=HEAD", shared, "A!")
	gaining.program.Added = []string{"BenchmarkA"}
	for _, c := range []struct {
		base, other *listing
		want        string
	}{
		{listed(t, "Old", shared, "Old/a Old/b"), listed(t, "New", shared, "New/c New/b"), "pairs Old/b New/b; open Old/a; open New/c"},
		{listed(t, "Old", shared, "Old Old#01"), listed(t, "New", shared, "New"), "pairs Old New; open Old#01"},
		{listed(t, ".,rev=HEAD", shared, "A! B"), listed(t, ".", shared, "A! B!"), "lists A; lists A; open B"},
		{listed(t, ".,rev=HEAD", shared, "A!"), listed(t, ".", shared, "A"), "open A (.,rev=HEAD)"},
		{listed(t, ".,rev=HEAD", shared, "A/x"), listed(t, ".", shared, "A!"), "lists A/x; open A"},
		{listed(t, ".,rev=HEAD", shared, "A/x A/y"), listed(t, ".", shared, "A/x A/z"), "pairs A/x A/x; new A/z; lists A/y"},
		{listed(t, ".,rev=HEAD", shared, "A"), listed(t, ".", shared, ""), "open A (.,rev=HEAD)"},
		{listed(t, ".,rev=HEAD", own, "A"), listed(t, ".", shared, "B"), "new B; lists A"},
		{gaining, listed(t, ".", shared, "A"), "new A"},
		{renamed, listed(t, ".", shared, "New/a"), "pairs Old/a New/a"},
	} {
		p := &pairing{listings: []*listing{c.base, c.other}}
		p.pair()
		var got []string
		for _, m := range p.matches {
			got = append(got, fmt.Sprint("pairs ", m.sides[0].Name, " ", m.sides[1].Name))
		}
		for _, r := range p.untimed {
			got = append(got, fmt.Sprint(r.Verdict, " ", r.Label))
		}
		for _, w := range p.warnings {
			got = append(got, map[paired.Kind]string{paired.Advice: "lists ", paired.Unjudged: "open "}[w.Kind]+w.Name)
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
