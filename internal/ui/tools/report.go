package tools

import (
	"math"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// report gathers an answer: a verdict, and the tables and notes below it.
type report struct {
	markup.Builder
	brokers *catalog.Catalog
	pages   map[string]string
	verdict markup.HTML
	// err is a failure that no field is to blame for.
	err error
}

func (r *report) say(format string, args ...any) { r.verdict += markup.F(format, args...) }

func (r *report) note(format string, args ...any) {
	r.F(`<p class="tool-note">%s</p>`, markup.F(format, args...))
}

// row is the cells of a table's row. Like any argument of markup.F, a cell that is not HTML is escaped.
type row []any

// table writes rows whose first cell heads them. A heading that starts with # makes a column of numbers.
func (r *report) table(caption string, headings row, rows []row) {
	if len(rows) == 0 {
		return
	}
	var head markup.Builder
	numeric := make([]markup.Attr, len(headings))
	for i, heading := range headings {
		if text, ok := heading.(string); ok && strings.HasPrefix(text, "#") {
			heading, numeric[i] = text[1:], markup.A("class", "tool-figure")
		}
		head.E("th", markup.A("scope", "col"), numeric[i], heading)
	}
	body := markup.Each(rows, func(_ int, cells row) markup.HTML {
		return markup.E("tr", markup.E("th", markup.A("scope", "row"), cells[0]),
			markup.Each(cells[1:], func(i int, cell any) markup.HTML { return markup.E("td", numeric[i+1], cell) }))
	})
	r.E("div.tool-table", markup.A("role", "region"), markup.A("tabindex", 0), markup.A("aria-label", caption),
		markup.E("table", markup.E("caption", caption), markup.E("thead", markup.E("tr", head.HTML())), markup.E("tbody", body)))
}

// name is a broker's glyph and name, which leads to its page.
func (r *report) name(b *catalog.Broker) markup.HTML {
	name := markup.F("%s", b.Name)
	if page := r.pages[b.ID]; page != "" {
		name = markup.F(`<a href="%s">%s</a>`, page, name)
	}
	return markup.F(`<span class="tool-broker" data-broker="%s">%s%s</span>`, b.ID, markup.Glyph(b.Glyph), name)
}

const unconfirmed markup.HTML = `<abbr class="unconfirmed" title="Not confirmed against a source">†</abbr>`

// text shows a text of a broker's data, with its facts filled in.
func (r *report) text(b *catalog.Broker, text string) markup.HTML {
	return markup.Inline(r.brokers.Expand(b.ID, text, nil))
}

func (r *report) cell(b *catalog.Broker, c *catalog.Cell) markup.HTML {
	if c == nil {
		return ""
	}
	return r.text(b, c.Text) + markup.If(c.Unconfirmed, unconfirmed)
}

// ownName is what a broker calls a setting.
func ownName(f *catalog.Fact) markup.HTML {
	if f.Name == "" {
		return markup.F("the %s", strings.ToLower(f.Label))
	}
	return markup.F(`<code>%s</code>`, f.Name)
}

// aside is a second line in a cell.
func aside(h markup.HTML) markup.HTML { return markup.If(h != "", markup.E("small", h)) }

// tag is a word in the colour of yes, partly or no.
func tag(answer, word string) markup.HTML {
	return markup.F(`<span class="tool-tag" data-answer="%s">%s</span>`, answer, word)
}

// bar draws the span from one share of its cell's width to another, solid up to the first.
func bar(solid, faint float64) markup.HTML {
	return markup.F(`<svg class="tool-bar" aria-hidden="true"><rect width="%.1f%%" height="100%%"/><rect width="%.1f%%" height="100%%"/></svg>`, 100*faint, 100*solid)
}

// amount reads a fact's value, or its Min or Max: nanoseconds, bytes or a plain
// number. One that is unset or unlimited is infinite.
func amount(f *catalog.Fact, value string) float64 {
	if d, err := scenario.ParseDuration(value); err == nil && f.Type == "duration" && value != "unlimited" {
		return float64(d)
	}
	if size, err := scenario.ParseSize(value); err == nil && f.Type == "size" {
		return float64(size)
	}
	if n, ok := yamlfile.ParseNumber(value); ok {
		return n
	}
	return math.Inf(1)
}

func seconds(s float64) string { return words.Milliseconds(s * 1000) }

func percent(share float64) string { return words.Round(100*share) + "%" }
