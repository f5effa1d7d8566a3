// Package facts presents the broker data: single facts with their sources,
// comparison tables, and what a system's page lists. It decides the addresses
// of system pages and of the facts on them.
package facts

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
)

// View shows the data on one page.
type View struct {
	Catalog *catalog.Catalog
	// Root leads from that page to the root of the site.
	Root string
	// Has reports whether the site has a page.
	Has func(url string) bool
}

// System returns the broker whose page b shares, which may be b itself.
func System(c *catalog.Catalog, b *catalog.Broker) *catalog.Broker {
	for b.VariantOf != "" {
		b = c.Get(b.VariantOf)
	}
	return b
}

// SystemURL is the address of a system's page from the root of the site.
func SystemURL(id string) string { return "systems/" + id + ".html" }

// Page links to a broker's page, or is empty if the site has none.
func (v View) Page(b *catalog.Broker) string {
	if url := SystemURL(System(v.Catalog, b).ID); v.Has(url) {
		return v.Root + url
	}
	return ""
}

// Anchor is a fact's id on the page of the broker that states it.
func (View) Anchor(f *catalog.Fact) string { return f.Owner + "." + f.Key }

// URL links to a fact's row, or to its source if the site has no such page.
func (v View) URL(f *catalog.Fact) string {
	if page := v.Page(v.Catalog.Entry(f.Owner)); page != "" {
		return page + "#" + v.Anchor(f)
	}
	if f.Cited != nil {
		return f.Cited.URL
	}
	return ""
}

const unconfirmed = `<abbr class="unconfirmed" title="Not confirmed against a source">†</abbr>`

// Link wraps markup that shows a fact in a link to it.
func (v View) Link(f *catalog.Fact, markup string) string {
	if url := v.URL(f); url != "" {
		title := v.Catalog.Entry(f.Owner).Name + ": " + strings.ReplaceAll(f.Label, "`", "")
		if f.Cited != nil {
			title += ". " + cite(f.Cited)
		} else if f.Source == teamSource {
			title += ". " + strings.ReplaceAll(f.Note, "`", "")
		}
		class := "fact"
		if f.Type == "duration" || f.Type == "size" {
			class += " amount" // keeps the number with its unit
		}
		markup = fmt.Sprintf(`<a class="%s" href="%s" title="%s">%s</a>`, class, html.EscapeString(url), html.EscapeString(title), markup)
	}
	return markup + mark(f)
}

// mark flags a value that does not come from a confirmed source.
func mark(f *catalog.Fact) string {
	switch {
	case f.Unconfirmed:
		return unconfirmed
	case f.Source == teamSource:
		return teamBadge
	}
	return ""
}

func cite(s *catalog.Source) string { return s.Title + " (" + s.Version + ")" }

// Text renders a text of a broker's file, with its code spans and {{facts}}.
func (v View) Text(b *catalog.Broker, text string) template.HTML {
	return template.HTML(v.Catalog.Expand(b.ID, string(Inline(text)), func(f *catalog.Fact) string {
		return v.Link(f, html.EscapeString(f.Display())) + TeamAside(b, f)
	}))
}

// Cell renders a table cell with a link to its source.
func (v View) Cell(b *catalog.Broker, c *catalog.Cell) template.HTML {
	if c == nil {
		return ""
	}
	out := string(v.Text(b, c.Text))
	if c.Answer != "" {
		answer := html.EscapeString(c.Answer)
		out = `<span class="answer" data-answer="` + answer + `">` + answer + "</span> " + out
	}
	if c.Cited != nil {
		out += fmt.Sprintf(`<a class="source" href="%s" title="Source: %s"></a>`, html.EscapeString(c.Cited.URL), html.EscapeString(cite(c.Cited)))
	}
	if c.Unconfirmed {
		out += unconfirmed
	}
	return template.HTML(out)
}

// Inline escapes a text and marks up its `code spans`.
func Inline(text string) template.HTML {
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(text, "`")
		code, after, closed := strings.Cut(rest, "`")
		if !opened || !closed {
			return template.HTML(out.String() + html.EscapeString(text))
		}
		out.WriteString(html.EscapeString(before) + "<code>" + html.EscapeString(code) + "</code>")
		text = after
	}
}

// Glyph draws a broker's mark in its colour.
func Glyph(b *catalog.Broker) template.HTML {
	return template.HTML(`<svg class="glyph" data-broker="` + b.ID + `" viewBox="0 0 24 24" aria-hidden="true"><path d="` + html.EscapeString(b.Glyph) + `"/></svg>`)
}

// Styles gives each broker its colour, and lets a table's tick boxes hide its
// column without JavaScript.
func Styles(c *catalog.Catalog) []byte {
	var css []byte
	for _, b := range c.Brokers {
		css = fmt.Appendf(css, `[data-broker="%s"]{--broker:light-dark(%s,%s)}`, b.ID, b.Colour.Light, b.Colour.Dark)
		css = fmt.Appendf(css, `.compare:has(input[value="%[1]s"]:not(:checked)) tr>[data-broker="%[1]s"]{display:none}`, b.ID)
	}
	return css
}
