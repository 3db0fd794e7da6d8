package paired

// A Summary is a comparison as JSON.
type Summary struct {
	Base    string          `json:"base"`
	Results []SummaryResult `json:"results"`
	// Method and BaseCost are given if all results are on one benchmark.
	Method   Method      `json:"method,omitempty"`
	BaseCost SummaryCost `json:"base_cost,omitzero"`
	Layouts  int         `json:"layouts"`
	Warnings []string    `json:"warnings"`
}

// A SummaryResult is a Result as JSON. One that was not timed has no costs, and a new one no ratio either.
type SummaryResult struct {
	Name    string `json:"name"`
	Package string `json:"package,omitempty"`
	SummarySide
	Ratio        float64     `json:"ratio,omitempty"`
	Low          float64     `json:"low,omitempty"`
	High         float64     `json:"high,omitempty"`
	Verdict      Verdict     `json:"verdict"`
	NeedsSeconds float64     `json:"needs_seconds,omitempty"`
	Method       Method      `json:"method,omitempty"`
	Cost         SummaryCost `json:"cost,omitzero"`
	Base         SummarySide `json:"base,omitzero"`
}

// A SummarySide is a Side as JSON.
type SummarySide struct {
	Benchmark string `json:"benchmark,omitempty"`
	*SummaryCost
	Metrics map[string]float64 `json:"metrics,omitempty"`
}

// A SummaryCost is the mean cost of an operation.
type SummaryCost struct {
	Seconds float64 `json:"seconds"`
	Allocs  float64 `json:"allocs"`
	Bytes   float64 `json:"bytes"`
}

func (s Side) summaryCost() SummaryCost {
	return SummaryCost{s.Cost.Seconds, s.Cost.Allocs, s.Cost.Bytes}
}

// summary is empty for a contender that is no benchmark.
func (s Side) summary() SummarySide {
	summary := SummarySide{Benchmark: s.Benchmark, Metrics: s.Metrics}
	if s.Benchmark != "" && s.timed() {
		summary.SummaryCost = new(s.summaryCost())
	}
	return summary
}

func (s Side) timed() bool { return s.Cost.Ops > 0 }

// Summary returns the comparison for JSON.
func (c *Comparison) Summary() Summary {
	s := Summary{Base: c.Base, Results: []SummaryResult{}, Layouts: c.Layouts, Warnings: Sentences(c.Warnings)}
	if c.isOfOneBenchmark() {
		s.Method, s.BaseCost = c.Results[0].Method, c.Results[0].Base.summaryCost()
	}
	for _, r := range c.Results {
		s.Results = append(s.Results, SummaryResult{
			Name: r.Other.Contender, Package: r.Package, SummarySide: r.Other.summary(),
			Ratio: r.Ratio, Low: r.Low, High: r.High, Verdict: r.Verdict, NeedsSeconds: r.Needs.Seconds(),
			Method: r.Method, Cost: r.Other.summaryCost(), Base: r.Base.summary(),
		})
	}
	return s
}

// isOfOneBenchmark reports whether all results were timed against one base.
func (c *Comparison) isOfOneBenchmark() bool {
	for _, r := range c.Results {
		if first := c.Results[0]; !r.Base.timed() || r.Package != first.Package || r.Base.Benchmark != first.Base.Benchmark {
			return false
		}
	}
	return c.Results != nil
}
