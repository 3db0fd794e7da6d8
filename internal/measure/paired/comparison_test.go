package paired

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

var update = flag.Bool("update", false, "write the golden files anew")

// madeUp returns a result, among so many, in which an operation of the base takes
// a microsecond and makes two allocations. The other's time wobbles about a factor of that.
func madeUp(name string, among int, factor, wobble, allocs float64) Result {
	m := &Measurement{Spent: DefaultBudget}
	for round := range 5 {
		other := Cost{1, 1e-6 * (factor + wobble*float64(round-2)), allocs, 16 * allocs}
		m.Rounds = append(m.Rounds, Round{{1, 1e-6, 2, 32}, other})
	}
	r := m.Results([]Side{{Contender: "old", Benchmark: name}, {Contender: "new", Benchmark: name}}, "together", 0.01, among)[0]
	r.Label = name
	return r
}

func TestAGatePassesOnlyWhatItJudged(t *testing.T) {
	onTime, onAllocations := Gate{Time: true, Allowed: 0.05}, Gate{Allocations: true}
	same, isNew := madeUp("a", 1, 1, 0.001, 2), Result{Finding: Finding{Verdict: New}}
	for name, c := range map[string]struct {
		gate    Gate
		result  Result
		warning Warning
		status  int
	}{
		"the same":                          {gate: onTime, result: same},
		"slower":                            {gate: onTime, result: madeUp("a", 1, 1.1, 0.01, 2), status: exit.StatusFailed},
		"slower, with no gate":              {result: madeUp("a", 1, 1.1, 0.01, 2)},
		"a failure allows for the number":   {gate: onTime, result: madeUp("a", 100, 1.08, 0.01, 2), status: exit.StatusUndecided},
		"a pass need not":                   {gate: onTime, result: madeUp("a", 100, 1.02, 0.01, 2)},
		"new":                               {gate: onTime, result: isNew},
		"one allocation more":               {gate: onAllocations, result: madeUp("a", 100, 1, 0, 3), status: exit.StatusFailed},
		"a tenth of an allocation more":     {gate: onAllocations, result: madeUp("a", 1, 1, 0, 2.1), status: exit.StatusFailed},
		"stray allocations":                 {gate: onAllocations, result: madeUp("a", 1, 2, 0, 2.001)},
		"one more could hide in the spread": {gate: onAllocations, result: Result{Finding: Finding{Allocations: Open}}, status: exit.StatusUndecided},
		"another has no ratio":              {onTime, same, Warning{Unjudged, "b", "skips"}, exit.StatusUndecided},
		"and only allocations are gated":    {onAllocations, same, Warning{Unjudged, "b", "skips"}, exit.StatusUndecided},
		"and there is no gate":              {Gate{}, same, Warning{Unjudged, "b", "skips"}, 0},
		"its own ratio is in doubt":         {onTime, madeUp("a", 1, 2, 0, 2), Warning{Unjudged, "a", "was edited"}, exit.StatusUndecided},
		"another is deleted":                {onTime, same, Warning{Advice, "b", "is gone"}, 0},
		"another is broken":                 {Gate{}, same, Warning{Broken, "b", "fails"}, exit.StatusFailed},
	} {
		err := (&Comparison{Terms: Terms{Gate: c.gate}, Results: []Result{c.result}, Warnings: []Warning{c.warning}}).Check()
		if (err == nil) != (c.status == 0) || err != nil && exit.StatusOf(err) != c.status {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestGoldenOutputs(t *testing.T) {
	identical := Result{Label: "Same", Method: Identical, Finding: Judge(Interval{1, 1, 1}, 0.01, 0)}
	few := []Result{
		madeUp("Flat", 1, 1, 0.001, 2), identical, madeUp("Quick/<b>|*x*", 1, 0.5, 0.01, 0.1), madeUp("Noisy", 1, 1, 0.01, 2),
		{Label: "Added", Other: Side{Contender: "new", Benchmark: "Added"}, Finding: Finding{Verdict: New}}, madeUp("Slow", 1, 1.2, 0.01, 2),
	}
	large := &Comparison{Results: few}
	for i := range 1000 {
		name := fmt.Sprint("Sub/", i)
		large.Results = append(large.Results, madeUp(name, 1, 1, 0.001, 2))
		large.Warnings = append(large.Warnings, Warning{Name: name, Text: "sleeps."})
	}
	var got strings.Builder
	for _, c := range []*Comparison{{Results: few[2:3]}, {Results: few, Warnings: []Warning{{Name: "[a](b)", Text: "skips."}}}, large} {
		c.Base, c.Operation, c.Gate = "old", "an operation", Gate{Time: true, Allowed: 0.05}
		got.WriteString(c.Text() + "----\n" + c.Markdown() + "----\n")
	}
	text, err := json.MarshalIndent((&Comparison{Base: "old", Results: few[4:]}).Summary(), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	// The last digits differ between CPUs.
	got.Write(regexp.MustCompile(`(\.\d{4})\d+`).ReplaceAll(text, []byte("$1")))

	const golden = "testdata/outputs.txt"
	if *update {
		os.WriteFile(golden, []byte(got.String()), 0o666)
	}
	want, _ := os.ReadFile(golden)
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Error(diff)
	}
}
