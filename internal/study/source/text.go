package source

import (
	"fmt"
	"go/doc/comment"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Screen says how text will be shown.
type Screen struct {
	Width  int // in characters
	Colour bool
}

// The escape codes of a terminal's styles.
const (
	bold  = "1"
	red   = "31"
	green = "32"
)

func (s Screen) paint(style, text string) string {
	if !s.Colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// A printer writes a lesson for a terminal.
type printer struct {
	strings.Builder
	Screen
}

// Text returns the rung's notes and the code that carries its idea.
func (l *Lesson) Text(screen Screen) string {
	p := &printer{Screen: screen}
	p.notes(l)
	p.excerpts(l.Code)
	for _, kernel := range l.Kernels {
		p.excerpts([]Excerpt{kernel.Assembly})
	}
	p.omitted(l.Omitted)
	return p.String()
}

// Diff returns the rung's notes, and its code set against its parent's.
func (l *Lesson) Diff(screen Screen) string {
	p := &printer{Screen: screen}
	p.notes(l)
	name, parent := l.Rung.Name, l.Rung.Parent
	switch {
	case parent == "":
		fmt.Fprintf(p, "\n%s has no parent, so this is all of its code.\n", name)
		p.excerpts(l.Code)
	case l.NewAlgorithm:
		fmt.Fprintf(p, "\n%s is a new algorithm and shares no code with %s, so this is its core.\n", name, parent)
		p.excerpts(l.Code)
	case len(l.Changes) == 0 && len(l.Kernels) == 0:
		fmt.Fprintf(p, "\n%s has the same code as %s.\n", name, parent)
	default:
		fmt.Fprintf(p, "\n%s\n%s\n", p.paint(red, "--- "+parent), p.paint(green, "+++ "+name))
		p.changes(l.Changes)
	}
	for _, kernel := range l.Kernels {
		p.kernel(kernel)
	}
	p.omitted(l.Omitted)
	return p.String()
}

func (p *printer) notes(l *Lesson) {
	title := l.Rung.Name
	if l.Rung.Parent != "" {
		title += ", from " + l.Rung.Parent
	}
	fmt.Fprintf(p, "%s\n\n", p.paint(bold, title))
	wrapped := comment.Printer{TextWidth: min(p.Width, 80)}
	p.Write(wrapped.Text(l.Notes))
}

func (p *printer) omitted(kernels []Kernel) {
	if len(kernels) > 0 {
		fmt.Fprintf(p, "\nAdd --all for the other %d assembly kernels.\n", len(kernels))
	}
}

func (e Excerpt) place() string { return fmt.Sprintf("%s:%d", e.File, e.Line) }

func (p *printer) excerpts(code []Excerpt) {
	for _, e := range code {
		fmt.Fprintf(p, "\n%s\n%s\n", p.paint(bold, e.place()), expandTabs(e.Text))
	}
}

var diffMarks = map[Edit]string{Kept: " ", Removed: "-", Added: "+"}

func (p *printer) changes(changes []Change) {
	for _, change := range changes {
		fmt.Fprintf(p, "\n%s\n", p.paint(bold, change.Name+", in "+change.File))
		for _, line := range change.Lines {
			text := strings.TrimRight(diffMarks[line.Edit]+" "+expandTabs(line.Text), " ")
			switch line.Edit {
			case Removed:
				text = p.paint(red, text)
			case Added:
				text = p.paint(green, text)
			}
			fmt.Fprintln(p, text)
		}
	}
}

// kernel writes the Go on the left and the assembly on the right.
func (p *printer) kernel(k Kernel) {
	if k.Go.Name == "" {
		p.excerpts([]Excerpt{k.Assembly})
		return
	}
	fmt.Fprintf(p, "\n%s\n", p.paint(bold, k.Assembly.Name+" replaces "+k.Go.Name))
	left := splitLines(k.Go.place() + "\n" + k.Go.Text)
	right := splitLines(k.Assembly.place() + "\n" + k.Assembly.Text)
	// A comment that both have marks the same step, so it starts on the same row.
	for i := 1; i < len(left); i++ {
		text := strings.TrimSpace(left[i])
		j := slices.IndexFunc(right, func(line string) bool { return strings.TrimSpace(line) == text })
		if strings.HasPrefix(text, "// ") && j >= 0 {
			p.columns(left[:i], right[:j])
			left, right, i = left[i:], right[j:], 0
		}
	}
	p.columns(left, right)
}

// columns sets two texts side by side, and folds lines that do not fit.
func (p *printer) columns(left, right []string) {
	const separator = " | "
	room := max(p.Width-len(separator), 40)
	leftWidth := room * 55 / 100
	left, right = fold(left, leftWidth), fold(right, room-leftWidth)
	for i := range max(len(left), len(right)) {
		var goLine, assemblyLine string
		if i < len(left) {
			goLine = left[i]
		}
		if i < len(right) {
			assemblyLine = right[i]
		}
		padding := strings.Repeat(" ", leftWidth-utf8.RuneCountInString(goLine))
		row := p.paint(red, goLine) + padding + separator + p.paint(green, assemblyLine)
		fmt.Fprintln(p, strings.TrimRight(row, " "))
	}
}

// fold cuts text into lines of at most the given width, at a space where it can.
func fold(text []string, width int) (lines []string) {
	for _, line := range text {
		line = expandTabs(line)
		rest := []rune(line)
		// The rest of a line goes below its start, a little further in.
		depth := min(len(line)-len(strings.TrimLeft(line, " "))+2, width/3)
		for len(rest) > width {
			cut := width
			for cut > width/2 && rest[cut] != ' ' {
				cut--
			}
			if rest[cut] != ' ' {
				cut = width
			}
			lines = append(lines, string(rest[:cut]))
			rest = []rune(strings.Repeat(" ", depth) + strings.TrimLeft(string(rest[cut:]), " "))
		}
		lines = append(lines, string(rest))
	}
	return lines
}

// expandTabs makes indentation the same on every terminal, and narrower than most would.
func expandTabs(code string) string { return strings.ReplaceAll(code, "\t", "    ") }
