package child

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func sh(script string) []string { return []string{"sh", "-c", script} }

// strays starts processes that each hide in another way, and prints a line once all of them have.
const strays = `sleep 1000 & for hide in setsid "env -i"; do ($hide sh -c 'echo; exec sleep 1000 >&-' &) | read ready; done; echo; wait`

// TestMain lets a test start this program again, as a parent to kill.
func TestMain(m *testing.M) {
	if os.Getenv("BE_A_PARENT") != "" {
		Supervise()
		Command{Args: sh(strays), Stdout: os.Stdout, Files: []*os.File{FirstFile("held")}}.Run(context.Background())
	}
	m.Run()
}

func TestResults(t *testing.T) {
	for script, want := range map[string]string{
		"true":          "true exit status 0",
		"exit 3":        "false exit status 3",
		"kill -SEGV $$": "false signal: segmentation fault",
	} {
		result, err := Command{Args: sh(script)}.Run(t.Context())
		if got := fmt.Sprint(result.Success(), " ", result); got != want || err != nil || result.Stopped {
			t.Errorf("%s: got %s (%#v) and %v, want %s", script, got, result, err, want)
		}
	}
	if _, err := (Command{Args: []string{"./no-such-program"}}).Start(t.Context()); err == nil {
		t.Error("a missing program started")
	}
}

func TestAProgramGetsItsFolderEnvironmentAndCPU(t *testing.T) {
	var out strings.Builder
	cpu := CurrentCPU()
	script := `pwd; echo $WORD >&2; grep Cpus_allowed_list /proc/self/status`
	Command{Args: sh(script), Dir: "/usr", Env: []string{"WORD=hello"}, CPUs: []int{cpu}, Stdout: &out, Stderr: &out}.Run(t.Context())
	if want := fmt.Sprintf("/usr\nhello\nCpus_allowed_list:\t%d\n", cpu); out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestPrepareRunsOnTheThreadThatStartsTheProgram(t *testing.T) {
	var thread int
	p, err := Command{Args: []string{"sleep", "1000"}, Prepare: func() error { thread = syscall.Gettid(); return nil }}.Start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer p.Stop()
	// Not every kernel lists a thread's children.
	if children, err := os.ReadFile(fmt.Sprintf("/proc/self/task/%d/children", thread)); err == nil && !slices.Contains(strings.Fields(string(children)), fmt.Sprint(p.Pid)) {
		t.Errorf("process %d is not among the thread's children, %s", p.Pid, children)
	}
	if _, err := (Command{Args: []string{"true"}, Prepare: func() error { return io.EOF }}).Run(t.Context()); err != io.EOF {
		t.Errorf("a failure gives %v", err)
	}
}

func TestEveryWayToEndLeavesNoProcess(t *testing.T) {
	for _, way := range []string{"Stop", "context", "kill -9 of the parent"} {
		// This pipe reaches its end only when every process that holds it is gone.
		held, holder, _ := os.Pipe()
		defer held.Close()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		printed, stdout := io.Pipe()
		command := Command{Args: sh(strays), Stdout: stdout, Files: []*os.File{holder}}
		if way == "kill -9 of the parent" {
			command.Args, command.Env = os.Args[:1], []string{"BE_A_PARENT=1"}
		}
		p, err := command.Start(ctx)
		if err != nil {
			t.Fatal(err)
		}
		holder.Close()
		bufio.NewReader(printed).ReadString('\n')
		switch way {
		case "Stop":
			p.Stop()
		case "context":
			cancel()
		default:
			p.mu.Lock() // keeps this process from doing the janitor's work
			p.Signal(syscall.SIGKILL)
		}
		held.SetReadDeadline(time.Now().Add(20 * time.Second))
		if _, err := io.ReadAll(held); err != nil {
			t.Errorf("%s: a process lives on", way)
		}
		if command.Env != nil {
			p.mu.Unlock()
		}
		if result := p.Stop(); result.Success() || result.Signal != syscall.SIGKILL {
			t.Errorf("%s: got %#v", way, result)
		}
	}
}

func TestAnInboxTellsMessagesFromPrints(t *testing.T) {
	var sent strings.Builder
	sent.WriteString("one\n7\nno newline")
	Send(&sent, 1)
	sent.WriteString(Mark + "damaged\n")
	Send(&sent, 2)
	sent.WriteString("last")
	want := []any{"one\n", "7\n", "no newline", 1, Mark + "damaged\n", 2, "last"}
	for _, size := range []int{1, 5, sent.Len()} {
		var got []any
		inbox := Inbox[int]{OnMessage: func(n int) { got = append(got, n) }, OnPrint: func(text string) { got = append(got, text) }}
		for part := range slices.Chunk([]byte(sent.String()), size) {
			inbox.Write(part)
		}
		inbox.Flush()
		if !slices.Equal(got, want) {
			t.Errorf("in parts of %d: got %q", size, got)
		}
	}
}

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		Command{Args: []string{"true"}}.Run(b.Context())
	}
}

// The stray replaces its program again and again, and for a part of that time its tag cannot be read.
func TestAStrayThatIsLoadingAProgramIsEnded(t *testing.T) {
	script := `setsid sh -c 'echo; exec ` + strings.Repeat("env ", 200) + `sleep 30 >&-' | { read ready; kill -9 $$; }`
	for range 10 {
		held, holder, _ := os.Pipe()
		Command{Args: sh(script), Files: []*os.File{holder}}.Run(t.Context())
		holder.Close()
		held.SetReadDeadline(time.Now().Add(20 * time.Second))
		if _, err := io.ReadAll(held); err != nil {
			t.Fatal("a process lives on")
		}
		held.Close()
	}
}
