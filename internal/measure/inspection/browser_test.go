//go:build browser

package inspection

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/nqueens/nqueens/internal/sys/browsertest"
)

const (
	// The labels of the chosen rows are a line's number, and then the offsets of its instructions.
	chosen = `[...document.querySelectorAll("tr.chosen")].map(row => row.querySelector(".label").textContent)`
	// The focused row, and the one that Tab stops at in the other pane, are what the eye finds at their places.
	inView = `[...document.querySelectorAll(".pane")].every(pane => {
		const row = pane.querySelector('tr[tabindex="0"]'), box = row.getBoundingClientRect();
		return [box.top + 2, box.bottom - 2].every(y => row.contains(document.elementFromPoint(box.left + 5, y)));
	})`
)

func TestThePageInABrowser(t *testing.T) {
	page, err := longFunction().HTML()
	if err != nil {
		t.Fatal(err)
	}
	tab := browsertest.Open(t, page)
	tab.Expect(`document.querySelector(".source code").textContent`, markup)
	tab.Expect(`[...document.querySelectorAll(".code [data-line]")].every(row => document.querySelector('.source [data-line="' + row.dataset.line + '"]'))`, "true")
	press := func(keys, want string) {
		t.Helper()
		tab.Press(keys)
		tab.Expect(chosen, want)
		tab.Expect(inView, "true")
	}
	follow := func(keys, want string) {
		t.Helper()
		tab.Press(keys)
		tab.WaitFor(chosen + `.join() == "` + want + `"`)
		tab.WaitFor(inView)
	}
	// Tab alone reaches the two ranked lines, the function's link and then the first line.
	press(kb.Tab+kb.Tab+kb.Tab+kb.Tab, "1,99")
	for _, width := range []int64{1280, 1024, browsertest.PhoneWidth} {
		tab.UseWidth(width)
		tab.Focus(".ranking a")
		follow(kb.Enter, "60,40,100")
		tab.Expect(`document.querySelector('.code [tabindex="0"] .label').textContent`, "100") // the hottest of the two
		press(kb.ArrowDown, "61,39")
		press(kb.End, "100,0")
		press(kb.PageUp, "90,10")
		press(kb.Tab+kb.ArrowUp, "91,9")
		press(kb.End, "60,40,100") // the inlined instruction
		tab.Click(".source tbody tr:nth-child(2) .text")
		tab.Expect(chosen, "2,98")

		// The line that allocates is a link too, and Back returns to the link before it.
		tab.Focus(".ranking ~ .ranking a")
		follow(kb.Enter, "20,80")
		tab.Eval(`history.back()`)
		follow("", "60,40,100")

		tab.Expect(`[document.documentElement, ...document.querySelectorAll(".pane")].some(e => e.scrollWidth > e.clientWidth)`, "false")
		tab.Expect(`document.querySelector(".code td.text").offsetWidth >= 280`, "true")
		tab.Expect(`[...document.querySelectorAll(".from, td.label")].every(e => e.offsetWidth > 0)`, "true")
		tab.Expect(`getComputedStyle(document.querySelector(".code [data-line] td:nth-child(2)")).color == getComputedStyle(document.body).color`, "true")
	}
	if problems := tab.Problems(); problems != "" {
		t.Error(problems)
	}
}
