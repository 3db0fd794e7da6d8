//go:build browser

package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/study/source"
	"github.com/nqueens/nqueens/internal/study/work"
	"github.com/nqueens/nqueens/internal/sys/browsertest"
)

// A tab is the report, open in the browser.
type tab struct{ *browsertest.Tab }

// shows checks the stepper's text and its number of queens.
func (b tab) shows(text string, queens int) {
	b.Helper()
	got := b.Eval(`byId("sentence").textContent + " " + byId("tally").textContent + " queens=" + document.querySelectorAll("#board .queen").length`)
	if !strings.Contains(got, text) || !strings.HasSuffix(got, fmt.Sprint("queens=", queens)) {
		b.Errorf("the stepper shows %q, want %q and %d queens", got, text, queens)
	}
}

// choose picks from a menu, as a user would.
func (b tab) choose(id, value string) {
	b.Eval(fmt.Sprintf(`(byId(%q).value = %q, byId(%[1]q).dispatchEvent(new Event("change")))`, id, value))
}

// One browser serves every check, because starting it takes longer than they do.
func TestThePageInABrowser(t *testing.T) {
	race := madeUp(6, results.Process, map[string]float64{"tables": 2, hostile: 5})
	after := madeUp(6, results.Count, map[string]float64{"recursive": 4, "tables": 2, "bitmask": 4, "bitmask,goamd64=v3,gcflags=-B": 1})
	b := tab{browsertest.Open(t, render(t, load(t, madeUp(6, results.Count, rungTimes), race, ablationSet(), after), ".html"))}

	b.checkControls()
	b.checkBoardAgainstTrace()
	b.checkLinks()
	b.checkColours()
	b.checkWidths()
	b.checkCardsAgainstShow()
	b.checkLegible()
	if problems := b.Problems(); problems != "" {
		t.Error(problems)
	}
	b.choose("size", "7")
	b.choose("follow", "tables")
	b.Eval("jump(9)")
	b.checkPlantedFaults()
	b.checkBack()
}

func (b tab) checkControls() {
	b.shows("The board is empty. Step 0 of 78", 0)
	b.Click("#step")
	b.Click("#step")
	b.shows("row 2, column 1: rejected. The queen in row 1 attacks it along the column", 1)
	b.Click("#solution")
	b.shows("Solution 1: 2 4 1 3", 4)
	b.Focus("#board")
	b.Press(kb.ArrowRight)
	b.shows("Backtrack", 3)
	b.Press(kb.Home + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	b.shows("Step 1 of", 1)

	b.Eval(`byId("speed").value = "15"`)
	b.Click("#play")
	b.WaitFor(`byId("sentence").textContent.endsWith("over.")`)
	b.shows("Squares tried: 60. Solutions: 2.", 0)
	b.choose("size", "8")
	b.Eval("jump(Infinity)")
	b.shows("Squares tried: 15720. Solutions: 92.", 0)
	b.Expect(`[...document.querySelectorAll("#board .row")].map((e) => e.textContent)`, "1,2,3,4,5,6,7,8")
	b.Expect(`[...document.querySelectorAll("#board .column")].map((e) => e.textContent)`, "1,2,3,4,5,6,7,8")
}

// checkBoardAgainstTrace holds the flags and masks that are drawn to those of nqueens trace, at every step.
func (b tab) checkBoardAgainstTrace() {
	const n = 5
	digits := func(bits uint32, length int) (text string) {
		for i := range length {
			text += fmt.Sprint(bits >> i & 1)
		}
		return text
	}
	b.choose("size", fmt.Sprint(n))
	for _, name := range []string{"tables", "bitmask"} {
		events, err := work.Follow(rungOf(name), n)
		if err != nil {
			b.Fatal(err)
		}
		var want []string
		for e := range events {
			if f := e.Flags; f != nil {
				want = append(want, digits(asBits(f.Cols), n)+digits(asBits(f.Diag), 2*n-1)+digits(asBits(f.Anti), 2*n-1))
			} else {
				want = append(want, digits(e.Masks.Cols, n)+digits(e.Masks.Diag, n)+digits(e.Masks.Anti, n)+digits(e.Masks.Free, n))
			}
		}
		b.choose("follow", name)
		b.Expect(`states.slice(1).map((_, i) => (show(i + 1), [...document.querySelectorAll("#memory g g text")].map((e) => e.textContent).join("")))`, strings.Join(want, ","))
		b.shows("Solutions: 10.", 0)
		b.Expect(`[...document.querySelectorAll("[data-keeps]:not([hidden]) a")].map((a) => a.textContent)`, name)
	}
}

func (b tab) checkLinks() {
	b.Expect(`[...document.querySelectorAll("a[href^='#']")].map((a) => a.getAttribute("href").slice(1)).filter((id) => !byId(id))`, "")
	b.Expect(`document.querySelectorAll("#index a").length`, fmt.Sprint(len(catalogue.All())))
	for _, place := range []string{".chart", ".rung h3"} {
		b.Expect(fmt.Sprintf(`document.querySelector("%s a[href^='#rung-']") !== null`, place), "true")
	}
	b.Expect(`byId("rungs").offsetTop < byId("ablation").offsetTop`, "true")
}

func (b tab) checkColours() {
	backgrounds := map[string]bool{}
	for _, scheme := range []string{"light", "dark"} {
		b.PreferColours(scheme)
		backgrounds[b.Eval("getComputedStyle(document.body).backgroundColor")] = true
		b.Expect(`new Set(["li.slower", "li.faster", "body"].map((s) => getComputedStyle(document.querySelector(s)).color)).size`, "3")
	}
	if len(backgrounds) != 2 {
		b.Errorf("light and dark have the backgrounds %v", backgrounds)
	}
}

func (b tab) checkWidths() {
	b.Eval(`document.querySelectorAll("details").forEach((d) => d.open = true)`)
	for _, width := range []int64{1280, 1024, 390, browsertest.PhoneWidth} {
		b.UseWidth(width)
		b.Expect("document.documentElement.scrollWidth <= innerWidth", "true")
		// Every figure, every chart's text and both sides of every diff are in view without scrolling sideways.
		for _, selector := range []string{".figures td", ".chart text", ".source .added", ".source .removed", ".pair pre"} {
			b.Expect(fmt.Sprintf(`((boxes) => boxes.length > 0 && boxes.every((r) => r.left >= 0 && r.right <= %d))(
				[...document.querySelectorAll(%q)].map((e) => e.getBoundingClientRect()))`, width, selector), "true")
		}
		// Only a picture in the notes may be too wide, and then a shadow at its edge says that it scrolls.
		b.Expect(`[...document.querySelectorAll("pre")].filter((e) => e.scrollWidth > e.clientWidth)
			.every((e) => e.matches(".prose pre") && getComputedStyle(e).backgroundAttachment.includes("local"))`, "true")
	}
	b.Expect(`[...document.querySelectorAll(".panels use")].every((e) => e.getBBox().width > 100)`, "true")
}

// checkCardsAgainstShow finds on each card the code that nqueens show prints, and no other.
func (b tab) checkCardsAgainstShow() {
	for _, rung := range catalogue.All() {
		lesson, err := source.Read(rung)
		if err != nil {
			b.Fatal(err)
		}
		shown := lesson.Text(source.Screen{Width: 80})
		places := regexp.MustCompile(`(?m)^\S+\.(go|s):\d+$`).FindAllStringIndex(shown, -1)
		if places == nil {
			b.Fatalf("show %s prints no code", rung.Name)
		}
		code, _, _ := strings.Cut(shown[places[0][0]:], "\nAdd --all")
		onCard := b.Eval(fmt.Sprintf(`[".code figure", ".pair figure:last-child"]
			.flatMap((part) => [...byId("rung-%s").querySelectorAll(part)])
			.map((e) => e.innerText.replace(/^.*?, at /, "")).join(" ")`, rung.Name))
		if diff := cmp.Diff(strings.Fields(code), strings.Fields(onCard)); diff != "" {
			b.Errorf("the card of %s differs from show:\n%s", rung.Name, diff)
		}
	}
}

// checkLegible measures the text of every drawing as a phone shows it.
func (b tab) checkLegible() {
	b.choose("follow", "tables")
	b.Expect(`[...document.querySelectorAll("svg text")].filter((e) => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a < 11.9).map((e) => e.textContent)`, "")
	b.Click("#step")
	b.shows("Its three flags were 0, and are now set", 1)
}

// checkPlantedFaults shows that a fault would have been heard. Only then does silence mean something.
func (b tab) checkPlantedFaults() {
	b.Eval(`(console.error("planted"), location = "missing.html")`)
	var heard string
	for deadline := time.Now().Add(time.Minute); !strings.Contains(heard, "request for") && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		heard = b.Problems()
	}
	if !strings.Contains(heard, "console.error") || !strings.Contains(heard, "request for") {
		b.Errorf("planted faults gave %q", heard)
	}
}

// checkBack returns from where checkPlantedFaults went, and finds the controls in step with the board.
func (b tab) checkBack() {
	b.WaitFor(`!document.getElementById("board") && document.readyState === "complete"`)
	b.Eval("setTimeout(() => history.back())")
	b.WaitFor(`document.getElementById("board") !== null && document.readyState === "complete"`)
	// The browser restores controls a moment after the page has loaded.
	b.Eval("setTimeout(() => window.settled = true, 100)")
	b.WaitFor("window.settled === true")
	b.Expect(`document.querySelectorAll("#board .row").length`, b.Eval(`byId("size").value`))
	b.Expect(`document.querySelector("[data-keeps]:not([hidden]) a").textContent`, b.Eval(`byId("follow").value`))
	b.Expect("position", b.Eval(`byId("position").value`))
}
