package report

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"

	"github.com/nqueens/nqueens/internal/catalogue"
)

// glossaryPage defines the terms that several rungs use, each in a line of a list: "- **lane**: ...".
// A card has the entries whose bold words it uses.
const glossaryPage = "terms.md"

// A guide is what the manual has for a rung's card. It comes from the page NAME.md of the
// rung, or else of its nearest ancestor that has one: an example, and the section "Terms".
type guide struct {
	Rung           string // the one whose example it is
	Title          string // of the example
	Example, Terms template.HTML
}

// A manual is the pages and pictures of the docs folder.
type manual struct{ fs.FS }

// guide returns the zero guide for a rung that has none. A page may serve several rungs. The example is
// the one whose heading names the rung or its nearest ancestor in backticks, or else the page's first.
func (m manual) guide(rung *catalogue.Rung) (g guide, err error) {
	ancestors := lineage(rung.Name)
	for owner := range ancestors {
		page, err := fs.ReadFile(m, ancestors[owner].Name+".md")
		if err != nil {
			continue
		}
		for i, ancestor := range ancestors[:owner+1] {
			g.Rung = ancestor.Name
			g.Title, g.Example, err = m.section(page, func(title string) bool {
				return strings.Contains(strings.ToLower(title), "example") && (i == owner || strings.Contains(title, "`"+ancestor.Name+"`"))
			})
			if err != nil {
				return g, err
			}
			if g.Title != "" {
				break
			}
		}
		g.Title = strings.ReplaceAll(g.Title, "`", "")
		_, g.Terms, err = m.section(page, func(title string) bool { return title == "Terms" })
		return g, err
	}
	return g, nil
}

// section returns the first section of the second level whose title is wanted, as HTML that needs no other file.
func (m manual) section(page []byte, wanted func(title string) bool) (title string, body template.HTML, err error) {
	inside := false
	var blocks []ast.Node
	for block := range parseMarkdown(page).Children() {
		heading, isHeading := block.(*ast.Heading)
		switch {
		case isHeading && heading.Level <= 2:
			firstLine, _, _ := strings.Cut(string(page[heading.Pos():]), "\n")
			text := strings.Trim(firstLine, "# \r")
			inside = title == "" && heading.Level == 2 && wanted(text)
			if inside {
				title = text
			}
		case inside:
			blocks = append(blocks, block)
		}
	}
	body, err = m.render(page, blocks)
	return title, body, err
}

func parseMarkdown(page []byte) ast.Node {
	return parser.New(parser.WithExtensions(extension.NewTableParser())).Parse(page)
}

// render leaves out any raw HTML, puts pictures inline, and links the rungs that are named as code.
func (m manual) render(page []byte, blocks []ast.Node) (template.HTML, error) {
	document := ast.NewDocument()
	for _, block := range blocks {
		block.Parent().RemoveChild(block)
		document.AppendChild(block)
	}
	fitIntoCard(document)
	var out bytes.Buffer
	if err := html.New(html.WithExtensions(extension.NewTableHTMLRenderer())).Render(&out, page, document); err != nil {
		return "", err
	}
	replacements := []string{"<table>", `<div class="scroll" tabindex="0"><table>`, "</table>", "</table></div>", "<pre>", `<pre class="scroll" tabindex="0">`}
	pictures, _ := fs.Glob(m, "*.svg") // the pattern is sound
	for _, name := range pictures {
		picture, err := fs.ReadFile(m, name)
		if err != nil {
			return "", err
		}
		replacements = append(replacements, `<img src="`+name+`"`, `<img src="data:image/svg+xml;base64,`+base64.StdEncoding.EncodeToString(picture)+`"`)
	}
	for _, rung := range catalogue.All() {
		code := "<code>" + rung.Name + "</code>"
		replacements = append(replacements, code, linkTo(rung.Name, code))
	}
	return template.HTML(strings.NewReplacer(replacements...).Replace(out.String())), nil
}

// fitIntoCard puts headings below a card's own, and keeps only the text of links, which lead out of the page.
func fitIntoCard(node ast.Node) {
	const belowCard = 4
	children := slices.Collect(node.Children())
	for _, child := range children {
		fitIntoCard(child)
	}
	switch node := node.(type) {
	case *ast.Heading:
		node.Level = belowCard
	case *ast.Link:
		for _, child := range children {
			node.RemoveChild(child)
			node.Parent().InsertBefore(node, child)
		}
		node.Parent().RemoveChild(node)
	}
}

// A term is an entry of the glossary.
type term struct {
	Definition template.HTML // starts with the term
	inBold     string        // the term as a definition has it
	use        *regexp.Regexp
}

func (m manual) glossary() (terms []term, err error) {
	page, err := fs.ReadFile(m, glossaryPage)
	if err != nil {
		return nil, err
	}
	bold := regexp.MustCompile("<strong>(.+?)</strong>")
	spellings := strings.NewReplacer(" ", `[\s-]+`, `\(n\)`, `\(\w+\)`) // "bit-slicing", and "Q(8)" for Q(n)
	for block := range parseMarkdown(page).Children() {
		if block.Kind() != ast.KindList {
			continue
		}
		for item := range block.Children() {
			definition, err := m.render(page, slices.Collect(item.Children()))
			if err != nil {
				return nil, err
			}
			var names []string
			for _, match := range bold.FindAllStringSubmatch(string(definition), -1) {
				names = append(names, spellings.Replace(regexp.QuoteMeta(match[1])))
			}
			if names == nil {
				return nil, fmt.Errorf("an entry of docs/%s names no term in bold: %s", glossaryPage, definition)
			}
			use := `(?i)\b(` + strings.Join(names, "|") + `)(e?s)?(\W|$)`
			terms = append(terms, term{definition, bold.FindString(string(definition)), regexp.MustCompile(use)})
		}
	}
	return terms, nil
}

// usedIn returns the terms that a text uses, and those that their definitions
// use in turn, less those that a guide defines in its own way.
func usedIn(text string, glossary []term, g guide) (used []term) {
	ownTerms := strings.ToLower(string(g.Terms))
	isUsed := make([]bool, len(glossary))
	for unread := []string{text}; len(unread) > 0; unread = unread[1:] {
		for i, t := range glossary {
			if !isUsed[i] && !strings.Contains(ownTerms, strings.ToLower(t.inBold)) && t.use.MatchString(unread[0]) {
				isUsed[i] = true
				unread = append(unread, string(t.Definition))
			}
		}
	}
	for i, t := range glossary {
		if isUsed[i] {
			used = append(used, t)
		}
	}
	return used
}
