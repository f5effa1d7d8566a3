package markdown

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/highlight"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Code is a listing.
type Code struct {
	Language, Text string
	// Title is its caption, and Note a remark beside that.
	Title, Note string
	// Tab names it among its neighbours in Tabs.
	Tab    string
	marked map[int]bool
}

// Mark picks out lines, given as "2-3,7".
func (c *Code) Mark(ranges string) error {
	lines := strings.Count(strings.TrimSuffix(c.Text, "\n"), "\n") + 1
	c.marked = map[int]bool{}
	for _, part := range strings.FieldsFunc(ranges, func(r rune) bool { return r == ',' || r == ' ' }) {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil || first < 1 || last < first || last > lines {
			return diag.Problem{
				What:   fmt.Sprintf("cannot highlight %q", part),
				Remedy: fmt.Sprintf("give lines from 1 to %d, such as 1 or 2-3", lines),
			}
		}
		for line := first; line <= last; line++ {
			c.marked[line] = true
		}
	}
	return nil
}

// HTML renders the listing.
func (c Code) HTML(cache *highlight.Cache) string {
	var b strings.Builder
	b.WriteString(`<figure class="code"`)
	if c.Tab != "" {
		b.WriteString(` data-tab="` + html.EscapeString(c.Tab) + `"`)
	}
	b.WriteString(">")
	if c.Tab != "" || c.Title != "" || c.Note != "" {
		b.WriteString("<figcaption>")
		for _, part := range [][2]string{{"code-tab", c.Tab}, {"code-title", c.Title}, {"code-note", c.Note}} {
			if part[1] != "" {
				b.WriteString(`<span class="` + part[0] + `">` + html.EscapeString(part[1]) + "</span> ")
			}
		}
		b.WriteString("</figcaption>")
	}
	b.WriteString(`<pre class="chroma" tabindex="0"><code`)
	if c.Language != "" {
		b.WriteString(` class="language-` + html.EscapeString(c.Language) + `"`)
	}
	b.WriteString(">")
	b.WriteString(cache.HTML(c.Language, c.Text, c.marked))
	b.WriteString("</code></pre></figure>")
	return b.String()
}

// Tabs renders listings of which the reader picks one. Without JavaScript all show.
func Tabs(listings []Code, cache *highlight.Cache) string {
	if len(listings) == 1 {
		return listings[0].HTML(cache)
	}
	var b strings.Builder
	b.WriteString(`<div class="tabs">`)
	for _, c := range listings {
		b.WriteString(c.HTML(cache))
	}
	b.WriteString("</div>")
	return b.String()
}
