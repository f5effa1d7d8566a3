// Package markup writes HTML and SVG in which every string stays text.
// It stands in for html/template, which would add half a
// megabyte to the WebAssembly module.
package markup

import (
	"fmt"
	"strings"
)

// HTML is markup that is safe as it stands.
type HTML string

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&#34;", "'", "&#39;")

// F is like fmt.Sprintf, but escapes every argument other than HTML and numbers.
// The format holds only whole elements; build anything larger with E.
func F(format string, args ...any) HTML {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case HTML, int, float64:
			safe[i] = arg
		default:
			safe[i] = escaper.Replace(text(arg))
		}
	}
	return HTML(fmt.Sprintf(format, safe...))
}

// If returns h when the condition holds, and otherwise nothing.
func If(condition bool, h HTML) HTML {
	if condition {
		return h
	}
	return ""
}

// Inline escapes text, and marks up its `code` spans.
func Inline(text string) HTML {
	var b Builder
	for i, part := range strings.Split(text, "`") {
		if i%2 == 1 {
			b.F("<code>%s</code>", part)
		} else {
			b.F("%s", part)
		}
	}
	return b.HTML()
}

// Glyph draws a broker's glyph from its path data.
func Glyph(path string) HTML {
	return F(`<svg class="glyph" viewBox="0 0 24 24" aria-hidden="true"><path d="%s"/></svg>`, path)
}

// Builder gathers markup. Its zero value is ready to use.
type Builder struct{ text strings.Builder }

// F appends what the function F returns.
func (b *Builder) F(format string, args ...any) { b.Add(F(format, args...)) }

// Add appends markup.
func (b *Builder) Add(h HTML) { b.text.WriteString(string(h)) }

// HTML returns all that was appended.
func (b *Builder) HTML() HTML { return HTML(b.text.String()) }
