//go:build browser

// Package browsertest tries a page in headless Chromium. It and its users are behind
// the build tag browser, so that the quick tests do not compile chromedp.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// PhoneWidth is the width of a small phone's screen, in CSS pixels.
const PhoneWidth = 360

// A Tab is a page that is open in the browser.
type Tab struct {
	*testing.T
	ctx      context.Context
	mu       sync.Mutex
	problems []string
}

// Open shows a page until the test ends. The browser can reach no host.
func Open(t *testing.T, page []byte) *Tab {
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, page, 0o666); err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))...)
	t.Cleanup(cancel)
	tab := &Tab{T: t}
	tab.ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(tab.hear))
	t.Cleanup(cancel)
	tab.do(chromedp.Navigate("file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")))
	return tab
}

// hear notes the events that a sound, offline page never causes.
func (tab *Tab) hear(event any) {
	problem := ""
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasSuffix(e.Request.URL, "/page.html") && !strings.HasPrefix(e.Request.URL, "data:") {
			problem = "request for " + e.Request.URL
		}
	case *runtime.EventExceptionThrown:
		problem = fmt.Sprintf("exception %v", e.ExceptionDetails)
	case *runtime.EventConsoleAPICalled:
		problem = fmt.Sprint("console.", e.Type)
	case *log.EventEntryAdded:
		problem = "log entry " + e.Entry.Text
	}
	tab.mu.Lock()
	defer tab.mu.Unlock()
	if problem != "" {
		tab.problems = append(tab.problems, problem)
	}
}

// Problems returns the page's errors, log lines and requests so far, a line for each.
// Any call that waits for the browser, such as Eval, first delivers the events before it.
func (tab *Tab) Problems() string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return strings.Join(tab.problems, "\n")
}

func (tab *Tab) do(steps ...chromedp.Action[chromedp.Void]) {
	tab.Helper()
	if err := chromedp.Do(tab.ctx, steps...); err != nil {
		tab.Fatal(err)
	}
}

// Eval returns the value of a JavaScript expression as text.
func (tab *Tab) Eval(script string) string {
	tab.Helper()
	got, err := chromedp.Run(tab.ctx, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		tab.Fatal(err)
	}
	return got
}

// Expect checks what a script evaluates to.
func (tab *Tab) Expect(script, want string) {
	tab.Helper()
	if got := tab.Eval(script); got != want {
		tab.Errorf("%s is %q, want %q", script, got, want)
	}
}

// WaitFor polls a condition, also while the page is being replaced.
func (tab *Tab) WaitFor(condition string) {
	tab.Helper()
	for {
		holds, err := chromedp.Run(tab.ctx, chromedp.Evaluate[bool](condition))
		if err == nil && holds {
			return
		}
		if tab.ctx.Err() != nil {
			tab.Fatalf("%s never held: %v", condition, err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// Click clicks the first element that a CSS selector matches.
func (tab *Tab) Click(selector string) { tab.do(chromedp.Click(chromedp.CSS(selector))) }

// Focus gives an element the keyboard.
func (tab *Tab) Focus(selector string) { tab.do(chromedp.Focus(chromedp.CSS(selector))) }

// Press presses keys, which are letters or the constants of chromedp's package kb.
func (tab *Tab) Press(keys string) { tab.do(chromedp.KeyEvent(keys)) }

// UseWidth makes the window so many CSS pixels wide.
func (tab *Tab) UseWidth(pixels int64) { tab.do(chromedp.EmulateViewport(pixels, 800)) }

// PreferColours sets the user's preference to "light" or "dark".
func (tab *Tab) PreferColours(scheme string) {
	tab.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		tab.Fatal(err)
	}
}
