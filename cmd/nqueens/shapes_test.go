package main

import (
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

// pasted is a program as people write it for an online judge, after the two edits that docs/own-rung.md asks for.
const pasted = `package trialwhole

import "fmt"

var n, answer int
var board [15]int

func solve(size int) int {
	n, answer = size, 0
	dfs(0)
	return answer
}

func dfs(row int) {
	if row == n {
		answer++
		return
	}
next:
	for board[row] = 0; board[row] < n; board[row]++ {
		for i := 0; i < row; i++ {
			if gap := board[i] - board[row]; gap == 0 || gap == row-i || gap == i-row {
				continue next
			}
		}
		dfs(row + 1)
	}
}

func main() {
	fmt.Scan(&n)
	dfs(0)
	fmt.Println(answer)
}
`

// A plantedFault is one edit of a copy of a sound rung, and what verify says of it.
type plantedFault struct{ parent, file, old, replacement, says string }

var plantedFaults = map[string]plantedFault{
	"trialnoreset": {"trialwhole", "solver.go", "n, answer = size, 0", "n = size", "N="},
	"trialweight":  {"trialsplit", "solver.go", "start{weight: 1}", "start{weight: 2}", "N=1"},
	"trialrows":    {"trialgenerator", "generator/main.go", "(diag|bit)<<1", "(diag|bit)<<2", "N="},
	"trialpanic":   {"trialcopy", "solver.go", "count++", "count += [6]uint64{1, 1, 1, 1, 1, 1}[n]", "variants/trialpanic/solver.go:"},
}

// One clone and one build serve all the shapes, because compiling is most of the cost.
func TestRungsOfEveryShapeJoinTheLadderAndLeaveIt(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	before := sourceFiles(t, c.dir)
	sound := c.addSoundRungs()
	for name, fault := range plantedFaults {
		c.expect(0, "nqueens new "+name+" --from "+fault.parent)
		c.edit("variants/"+name+"/"+fault.file, fault.old, fault.replacement)
	}
	c.expect(0, "nqueens new trialnarrow --from colourjoin")
	c.edit("variants/trialnarrow/matrix.go", "\treturn sum\n", "\treturn uint64(uint32(sum))\n")
	c.expect(0, "nqueens new trialabsent --split")
	c.edit("variants/trialabsent/solver.go", "MaxN: 28,", `MaxN: 28, Needs: isa.AMD64("AVX9"),`)
	c.edit("variants/trialabsent/solver.go", `"context"`, `"context"; "`+solvers+`isa"`)
	c.expect(exit.StatusUsage, "nqueens verify --variant trialsplit", "run go generate")

	c.expect(0, "nqueens new trialbroken")
	c.edit("variants/trialbroken/solver.go", "count++", "count += n")
	c.expect(1, "go generate", "trialbroken is left out", filepath.FromSlash("variants/trialbroken/solver.go:"))
	c.remove("trialbroken")

	c.expect(0, "go build -o nqueens.exe ./cmd/nqueens")
	c.expect(0, "./nqueens.exe variants", `Say "no" to bitmask`)
	c.expect(0, "./nqueens.exe verify --max-n 9 --variant "+strings.Join(sound, ","))
	for name, fault := range plantedFaults {
		c.expect(exit.StatusFailed, "./nqueens.exe verify --max-n 9 --variant "+name, name, fault.says)
	}
	for _, command := range []string{"count 8 --shard 0/2", "count 8 --checkpoint unsaved", "estimate 8"} {
		c.expect(exit.StatusUsage, "./nqueens.exe "+command+" --variant trialwhole", "needs units")
	}
	c.expect(0, "./nqueens.exe inspect trialwhole --against trialsplit --size 8", "variants/trialwhole/solver.go:", "variants/trialsplit/solver.go:", "slower than trialsplit")
	c.expect(1, "go test ./variants/trialnarrow", "--- FAIL")
	c.expect(exit.StatusUsage, "./nqueens.exe count 8 --variant trialabsent", "unavailable")
	c.expect(0, "go test ./variants/trialsimd/...")
	if runtime.GOOS == "linux" {
		c.expect(0, "env GOARCH=arm64 go vet ./variants/trialsimd/...")
	}

	c.expect(0, "go test ./gen -run Fresh")
	c.edit("variants/trialgenerator/rows.go", "return 1", "return 2")
	c.expect(1, "go test ./gen -run Fresh", "variants/trialgenerator is not what its generator writes")
	c.edit("variants/trialgenerator/generator/main.go", "const maxRows = 12", "const maxRows = 13")
	c.expect(exit.StatusUsage, "./nqueens.exe verify --variant trialgenerator", "variants/trialgenerator has code from an older state of its generator")

	c.remove(slices.Concat(sound, slices.Collect(maps.Keys(plantedFaults)), []string{"trialnarrow", "trialabsent", "trialsimd"})...)
	c.expect(1, "go build ./internal/catalogue", "run go generate")
	c.expect(0, "go generate")
	if diff := cmp.Diff(before, sourceFiles(t, c.dir)); diff != "" {
		t.Errorf("the checkout has changed:\n%s", diff)
	}
}

const solvers = "github.com/nqueens/nqueens/internal/solver/"

// addSoundRungs adds a right rung of each shape, and returns the names of those that run on any machine.
func (c clone) addSoundRungs() []string {
	c.expect(0, "nqueens new trialwhole --whole", "verify --variant trialwhole")
	c.write("variants/trialwhole/solver.go", pasted)
	c.expect(exit.StatusUsage, "nqueens new trialwhole", "taken")
	c.expect(0, "nqueens new trialsplit --split")
	c.expect(0, "nqueens new trialgenerator --generator")
	c.expect(0, "nqueens new trialsimd --from simd")
	c.expect(0, "nqueens new trialcopy")
	c.expect(0, "nqueens new trialquote")
	c.edit("variants/trialquote/doc.go", "A copy of", `Say \"no\"\nto`)
	return []string{"trialwhole", "trialsplit", "trialgenerator", "trialcopy", "trialquote"}
}
