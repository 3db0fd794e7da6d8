package report

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"
	"sync"
)

// A span is a stretch of a sentence. It is either a command or prose.
type span struct {
	text      string
	isCommand bool
}

// commands cuts a sentence at its backticks, and marks what stood between them.
func commands(sentence string) (all []span) {
	for {
		prose, rest, _ := strings.Cut(sentence, "`")
		code, rest, closed := strings.Cut(rest, "`")
		if !closed {
			return append(all, span{text: sentence})
		}
		all = append(all, span{text: prose}, span{code, true})
		sentence = rest
	}
}

// word takes in file names and settings, so that no part of one passes for a rung's name.
var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\d_]+(?:[./=-][\pL\d_]+)*`) })

// linked returns one of the report's own sentences, or a table's cell, as HTML in which each rung's name
// leads to its card. It is not for prose, where "tables" or "colour" is mostly a plain word.
func linked(text string) template.HTML {
	var out strings.Builder
	for _, part := range commands(text) {
		if part.isCommand {
			out.WriteString("<code>" + template.HTMLEscapeString(part.text) + "</code>")
			continue
		}
		done := 0
		for _, at := range word().FindAllStringIndex(part.text, -1) {
			if name := part.text[at[0]:at[1]]; rungOf(name) != nil {
				out.WriteString(template.HTMLEscapeString(part.text[done:at[0]]))
				out.WriteString(linkTo(name, template.HTMLEscapeString(name)))
				done = at[1]
			}
		}
		out.WriteString(template.HTMLEscapeString(part.text[done:]))
	}
	return template.HTML(out.String())
}

func cardAddress(rung string) string { return "#rung-" + rung }

// linkTo returns a link to a rung's card. Its content is HTML.
func linkTo(rung, content string) string {
	return fmt.Sprintf(`<a href="%s">%s</a>`, template.HTMLEscapeString(cardAddress(rung)), content)
}
