package inspection

import (
	"context"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/nqueens/nqueens/internal/sys/child"
)

// The kernel counts these itself, so a machine without hardware counters has them too.
var (
	clock      = perfEvent{kind: unix.PERF_TYPE_SOFTWARE, config: unix.PERF_COUNT_SW_TASK_CLOCK}
	pageFaults = perfEvent{kind: unix.PERF_TYPE_SOFTWARE, config: unix.PERF_COUNT_SW_PAGE_FAULTS}
	still      = perfEvent{kind: unix.PERF_TYPE_SOFTWARE, config: unix.PERF_COUNT_SW_DUMMY}
	lacking    = perfEvent{kind: unix.PERF_TYPE_SOFTWARE, config: 1 << 20}
)

func needCounters(t *testing.T) {
	file, err := clock.open(0)
	if err != nil {
		t.Skip("this system lets no program open a counter:", err)
	}
	file.Close()
}

func TestOnlyTheChildIsCounted(t *testing.T) {
	needCounters(t)
	const pages = 2000
	memory, err := unix.Mmap(-1, 0, pages*os.Getpagesize(), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Munmap(memory)
	unix.Madvise(memory, unix.MADV_NOHUGEPAGE) // fails only where there are no huge pages
	optional := lacking
	optional.optional = true
	counts, err := countChild([]perfEvent{clock, optional, pageFaults}, func(adjust func(*child.Command)) error {
		clear(memory) // the first touch of a page is a fault, but not the child's
		return runTrue(adjust)
	})
	time, absent, faults := counts[eventAt{event: 0}], counts[eventAt{event: 1}], counts[eventAt{event: 2}]
	if err != nil || time == 0 || absent != 0 || faults == 0 || faults >= pages {
		t.Errorf("got %v, %v", counts, err)
	}
}

func TestCountersThatAreLackingOrStandStillAreAnError(t *testing.T) {
	needCounters(t)
	for want, counters := range map[string][]perfEvent{"this machine has none": {clock, lacking}, "they stand still": {still}} {
		_, err := countChild(counters, runTrue)
		if err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func runTrue(adjust func(*child.Command)) error {
	command := child.Command{Args: []string{"true"}}
	adjust(&command)
	_, err := command.Run(context.Background())
	return err
}
