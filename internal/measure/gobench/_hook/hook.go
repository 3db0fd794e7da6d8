// This file is laid over package testing in the binaries that benchpair builds. It wraps
// a few of that package's methods, whose own bodies get the prefix "plain", and changes
// nothing unless benchpair has started the binary.
//
// It reads its orders from the environment, and reports in the messages of package child,
// which nothing that a benchmark prints can be taken for. It writes their JSON by hand,
// because package testing must not import a package that may be under test.

package testing

import (
	"fmt"
	"os"
	"runtime"
	"runtime/metrics"
	"strconv"
	"strings"
	"time"
)

var hook struct {
	out       *os.File        // nil unless benchpair has started the binary
	only      map[string]bool // the benchmark to run and its parents; all if empty
	omit      map[string]bool
	target    string  // the benchmark that is timed
	leadsIn   bool    // the benchmarks before it run too, for one operation each
	shared    bool    // it shares a CPU
	nanos     float64 // the time that an operation is expected to take
	functions map[string]int
	panicking bool

	started     time.Duration // the CPU time at which the timer started
	stops       int           // of the timer
	first, last hookReading
}

// A hookReading is the state of the process at one end of the timed work.
type hookReading struct {
	at         time.Time
	cpu        time.Duration
	thread     hookThread
	heap       hookHeap
	goroutines int   // that exist
	created    int64 // goroutines so far
}

// A hookHeap is the bytes that the last collection kept, that it searched, and at which the next is due.
type hookHeap struct{ live, scanned, goal int64 }

func init() {
	const variable = "BENCHPAIR_ORDERS"
	text, ordered := os.LookupEnv(variable)
	if !ordered {
		return
	}
	os.Unsetenv(variable) // a benchmark may start this binary again
	hook.out = os.Stdout
	hook.only, hook.omit, hook.functions = map[string]bool{}, map[string]bool{}, map[string]int{}
	words := strings.Fields(text) // a verb and its object, in turn
	for ; len(words) >= 2; words = words[2:] {
		verb, name := words[0], words[1]
		number, _ := strconv.ParseFloat(name, 64)
		switch verb {
		case "only":
			hook.only[name], hook.target = true, name
		case "omit":
			hook.omit[name] = true
		case "lead":
			hook.leadsIn = true
		case "expect":
			hook.nanos = number
		case "share":
			// The program has counted its CPUs already, and must not count them again.
			runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
			hook.shared = hookHoldToCPU(int(number))
		}
	}
}

// watched is false for the root of all benchmarks, and under testing.Benchmark.
func (b *B) watched() bool { return hook.out != nil && b.bstate != nil && b.level > 0 }

func (b *B) sharesCPU() bool { return hook.shared && b.name == hook.target }

// tell sends a message. Any further fields start with a comma.
func (b *B) tell(event, text, fields string) {
	// Go quotes printable text as JSON does.
	printable := func(r rune) rune {
		if strconv.IsPrint(r) {
			return r
		}
		return ' '
	}
	fmt.Fprintf(hook.out, hookMark+`{"Event":%q,"Name":%q,"Text":%q%s}`+"\n", event, b.name, strings.Map(printable, text), fields)
}

func (b *B) run1() bool {
	if !b.watched() {
		return b.plainRun1()
	}
	if b.level == 1 {
		// A package and its external tests may each have a function of one name.
		earlier := hook.functions[b.name]
		hook.functions[b.name]++
		if earlier > 0 {
			b.name = fmt.Sprintf("%s#%02d", b.name, earlier)
		}
	}
	isOther := len(hook.only) > 0 && !hook.only[b.name]
	if hook.omit[b.name] || isOther && !hook.leadsIn {
		return false
	}
	if isOther {
		b.benchTime = durationOrCountFlag{n: 1}
	}
	hook.leadsIn = hook.leadsIn && b.name != hook.target
	b.tell("starts", b.parent.name, "")
	goesOn := b.plainRun1()
	awaitPanic()
	if !goesOn {
		b.tellEnd()
	}
	return goesOn
}

func (b *B) runN(n int) {
	if !b.watched() {
		b.plainRunN(n)
		return
	}
	returned := false
	defer func() {
		if !returned && !b.finished {
			hook.panicking = true
		}
	}()
	if b.sharesCPU() {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	}
	if n > 1 && hook.nanos > 0 {
		// RunParallel deals out operations in lots, whose size it takes from the previous run.
		b.previousN, b.previousDuration = n, time.Duration(hook.nanos*float64(n))
	}
	b.plainRunN(n)
	if hook.stops != 1 {
		hook.last = hookRead()
	}
	returned = true
}

// awaitPanic lets a panic end the binary. Package testing would start
// the next benchmark while it is still on its way up the stack.
func awaitPanic() {
	if hook.panicking {
		time.Sleep(10 * time.Second)
		panic("the benchmark called runtime.Goexit")
	}
}

func (b *B) doBench() BenchmarkResult {
	if !b.watched() {
		return b.plainDoBench()
	}
	r := b.plainDoBench()
	awaitPanic()
	for unit, value := range r.Extra {
		b.tell("metric", unit, fmt.Sprintf(`,"Value":"%g"`, value))
	}
	first, last := hook.first, hook.last
	// A collection has just run at the start, so its figures are steady. Those at the end count only if the heap has grown.
	heap := first.heap
	if last.heap.live > first.heap.goal {
		heap = last.heap
	}
	figures := []string{fmt.Sprintf(`"Shared":%t`, b.sharesCPU())}
	for name, figure := range map[string]int64{
		"Ops":       int64(r.N),
		"Timed":     int64(r.T),
		"Processed": r.Bytes,
		"Allocs":    int64(r.MemAllocs),
		"Bytes":     int64(r.MemBytes),
		"Threads":   int64(runtime.GOMAXPROCS(0)),
		"Stops":     int64(hook.stops),
		"Wall":      int64(last.at.Sub(first.at)),
		"CPU":       int64(last.cpu - first.cpu),
		"Asleep":    int64(last.thread.asleepSince(first.thread)),
		// The main goroutine, and one for each level, belong to package testing.
		"Goroutines": int64(first.goroutines-1-b.level) + last.created - first.created,
		"Headroom":   heap.goal - heap.live,
		"Scanned":    heap.scanned,
	} {
		figures = append(figures, fmt.Sprintf("%q:%d", name, figure))
	}
	b.tell("figures", "", `,"Figures":{`+strings.Join(figures, ",")+"}")
	b.tellEnd()
	return r
}

func (b *B) tellEnd() {
	log := strings.TrimSpace(string(b.output))
	lastLine := strings.TrimSpace(log[strings.LastIndexByte(log, '\n')+1:])
	switch {
	case b.failed:
		b.tell("fails", lastLine, "")
	case b.skipped:
		b.tell("skips", lastLine, "")
	case b.hasSub.Load():
		b.tell("leads", "", "")
	default:
		b.tell("ends", "", "")
	}
}

func (b *B) ResetTimer() {
	if b.watched() {
		hook.first, hook.stops = hookRead(), 0
	}
	b.plainResetTimer()
}

func (b *B) StartTimer() {
	// Older benchmarks stop the timer at once, and start it after their set-up.
	if b.watched() && !b.timerOn && hook.stops <= 1 && b.duration < 100*time.Microsecond {
		hook.first = hookRead()
	}
	b.plainStartTimer()
}

func (b *B) StopTimer() {
	stops := b.timerOn
	b.plainStopTimer()
	if b.watched() && stops {
		hook.stops++
		if hook.stops == 1 {
			hook.last = hookRead()
		}
	}
}

// clockNow and clockSince are the timer's clock. On a shared CPU it shows CPU time.

func (b *B) clockNow() highPrecisionTime {
	if b.sharesCPU() {
		hook.started = hookCPUTime()
	}
	return highPrecisionTimeNow()
}

func (b *B) clockSince(start highPrecisionTime) time.Duration {
	if b.sharesCPU() {
		return hookCPUTime() - hook.started
	}
	return highPrecisionTimeSince(start)
}

func hookRead() hookReading {
	live := hookMetric("/gc/heap/live:bytes")
	// The heap's figure includes what has been allocated since, most of which will be garbage.
	scanned := min(hookMetric("/gc/scan/heap:bytes"), live) + hookMetric("/gc/scan/globals:bytes")
	return hookReading{
		heap:       hookHeap{live, scanned, hookMetric("/gc/heap/goal:bytes")},
		goroutines: runtime.NumGoroutine(),
		created:    hookMetric("/sched/goroutines-created:goroutines"),
		thread:     hookThisThread(),
		cpu:        hookCPUTime(),
		at:         time.Now(),
	}
}

// hookMetric returns 0 for a metric that this version of Go lacks.
func hookMetric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	if sample[0].Value.Kind() != metrics.KindUint64 {
		return 0
	}
	return int64(min(sample[0].Value.Uint64(), 1<<62))
}
