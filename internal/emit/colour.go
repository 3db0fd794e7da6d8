package emit

import (
	"fmt"
	"strings"

	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// ColourStub returns the Go view of a kernel that package join describes, by
// the name of its Go twin. Every instruction set gives its kernels these names.
func ColourStub(twin string) Stub {
	kind := strings.TrimSuffix(strings.TrimRight(twin, "0123456789"), "Octets")
	signature := map[string]string{
		"sieve":   "(dst, keys []uint64, need uint64) int",
		"slice":   "(lines, keys []uint64)",
		"combine": "(dst, src []uint64, pairs []join.Pair)",
		"tally":   "(tile []uint64, table *join.Table, groups []uint16)",
		"drain":   "(matrix []uint16, starts []uint32, tile []uint64, route *join.Route) bool",
		"match":   "(words *join.Words, hits []uint16, table *join.Table, probes []join.Probe) int",
		"record":  "(matrix []uint16, words *join.Words, hits []uint16, probes []join.Probe, keys []uint64) bool",
		"turn":    "(dst, src *join.Matrix, rows, cols int)",
		"dot":     "(a, b *join.Matrix, rows int, weights []uint16) uint64",
	}[kind]
	return Stub{Name: twin + "Vector", Comment: "is a join." + strings.ToUpper(kind[:1]) + kind[1:] + "Kernel.", Signature: signature}
}

// TallyName names the Go kernel whose probes name the given number of rows each.
func TallyName(tables int) string { return fmt.Sprint("tally", tables) }

// ColourTallies returns the tally kernels of a rung in Go, one for each number of tables.
func ColourTallies(name string) ([]byte, error) {
	var s source
	s.begin("", name, Module+"/internal/solver/colour/join")
	s.line("\n// tallies has a kernel for each number of rows that a probe can name.")
	s.block("var tallies = map[int]join.TallyKernel", func() {
		for tables := join.MinTables; tables <= join.MaxTables; tables++ {
			s.line("%d: %s,", tables, TallyName(tables))
		}
	})
	for tables := join.MinTables; tables <= join.MaxTables; tables++ {
		s.goTally(tables)
	}
	return s.formatted()
}

// goTally writes one kernel, with its loops over the probes of a group and over their rows unrolled.
func (s *source) goTally(tables int) {
	name, length := TallyName(tables), join.GroupLen(tables)
	comment := fmt.Sprintf("%s is a join.TallyKernel for probes that name %d rows each.", name, tables)
	s.function(comment, name+ColourStub(name).Signature, func() {
		s.line("var sums row")
		s.block(fmt.Sprintf("for ; len(groups) >= %d; groups = groups[%[1]d:]", length), func() {
			s.line("out := (*row)(tile[groups[0]:])")
			s.block("for w := range sums", func() {
				s.line("// From here, a row's name is the index of its word w.")
				s.line("words := (*[1 << 16]uint64)(table[w:])")
				var counts []string
				for probe := range join.GroupProbes {
					var rows []string
					for table := range tables {
						rows = append(rows, fmt.Sprintf("words[groups[%d]]", 1+probe*tables+table))
					}
					s.line("fits%d := %s", probe, strings.Join(rows, " & "))
					counts = append(counts, fmt.Sprintf("countNibbles(fits%d)", probe))
				}
				s.line("sums[w] += addNibbles(%s)", strings.Join(counts, " + "))
				s.line("out[w] = sums[w]")
			})
		})
	})
}
