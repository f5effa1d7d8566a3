// Package inspect reads a finished page as a browser would, so that the link
// check and the search index see exactly what is published, whether markdown,
// a template or a demo wrote it.
//
// Text inside <main> is searchable, but for elements with data-unsearched.
// A heading with an id opens a section, and so does an element with an id and
// data-entry, whose value is then the heading.
package inspect

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Report is what a page holds.
type Report struct {
	IDs []string
	// Links are followed by the reader; Resources are loaded by the page.
	Links, Resources []string
	// Inline lists the tags and attributes that a content security policy
	// blocks, as they begin in the markup: "<script", "style=".
	Inline []string
	// Sections starts with the text before the first heading, which has no ID.
	Sections []Section
}

// Section is a passage that search can lead to.
type Section struct {
	ID, Heading, Text string
	// IsEntry is true for a row of reference data, as opposed to a part of the text.
	IsEntry bool
	// SeeAlso is the last link that follows the word "See", or "".
	SeeAlso string
}

type reader struct {
	Report
	tokens *html.Tokenizer
	inMain bool
	// skipped is the tag whose text is being left out, and depth how often it is open.
	skipped   string
	depth     int
	inHeading bool
	text      []byte
}

// Page reads a page.
func Page(page []byte) Report {
	r := reader{tokens: html.NewTokenizer(bytes.NewReader(page)), text: make([]byte, 0, 4096)}
	r.Sections = []Section{{}}
	for {
		switch kind := r.tokens.Next(); kind {
		case html.ErrorToken:
			r.current().Text = r.takeText()
			return r.Report
		case html.StartTagToken, html.SelfClosingTagToken:
			r.startTag(kind == html.StartTagToken)
		case html.EndTagToken:
			r.endTag()
		case html.TextToken:
			if r.searched() {
				r.addText(r.tokens.Text())
			}
		case html.CommentToken, html.DoctypeToken:
		}
	}
}

func (r *reader) searched() bool    { return r.inMain && r.depth == 0 }
func (r *reader) current() *Section { return &r.Sections[len(r.Sections)-1] }

// attributes are those of a tag that bear on more than the link check.
type attributes struct {
	id, entry            string
	unsearched, external bool
}

func (r *reader) startTag(opens bool) {
	name, more := r.tokens.TagName()
	tag := atom.Lookup(name)
	attrs := r.attributes(tag, more)
	if tag == atom.Style || tag == atom.Script && !attrs.external {
		r.Inline = append(r.Inline, "<"+tag.String())
	}
	switch {
	case tag == atom.Main:
		r.inMain = true
	case r.depth > 0:
		if opens && string(name) == r.skipped {
			r.depth++
		}
	case !r.inMain:
	case opens && (attrs.unsearched || isUnsearched(tag) || string(name) == "broker-sim"):
		r.skipped, r.depth = string(name), 1
	case attrs.id != "" && (attrs.entry != "" || isHeading(tag)):
		r.current().Text = r.takeText()
		r.Sections = append(r.Sections, Section{ID: attrs.id, Heading: attrs.entry, IsEntry: attrs.entry != ""})
		r.inHeading = attrs.entry == ""
	case !isPhrasing(tag):
		r.addText(space)
	}
}

func (r *reader) attributes(tag atom.Atom, more bool) (attrs attributes) {
	for more {
		var key, value []byte
		key, value, more = r.tokens.TagAttr()
		switch string(key) {
		case "id":
			attrs.id = string(value)
			r.IDs = append(r.IDs, attrs.id)
		case "name":
			if tag == atom.A {
				r.IDs = append(r.IDs, string(value))
			}
		case "href":
			r.Links = append(r.Links, string(value))
			if bytes.HasSuffix(r.text, []byte("See ")) {
				r.current().SeeAlso = string(value)
			}
		case "src", "poster":
			attrs.external = true
			r.Resources = append(r.Resources, string(value))
		case "srcset":
			for candidate := range strings.SplitSeq(string(value), ", ") {
				address, _, _ := strings.Cut(strings.TrimSpace(candidate), " ")
				r.Resources = append(r.Resources, address)
			}
		case "type":
			attrs.external = attrs.external || bytes.HasSuffix(value, []byte("json"))
		case "data-entry":
			attrs.entry = string(value)
		case "data-unsearched":
			attrs.unsearched = true
		case "style", "onclick", "onload", "onerror", "onchange", "oninput", "onsubmit":
			r.Inline = append(r.Inline, string(key)+"=")
		}
	}
	return attrs
}

func (r *reader) endTag() {
	name, _ := r.tokens.TagName()
	switch tag := atom.Lookup(name); {
	case r.depth > 0:
		if string(name) == r.skipped {
			r.depth--
		}
	case tag == atom.Main:
		r.inMain = false
	case r.inHeading && isHeading(tag):
		r.current().Heading, r.inHeading = r.takeText(), false
	case (tag == atom.Td || tag == atom.Th) && len(r.text) > 0 && !bytes.HasSuffix(r.text, cellEnd):
		r.text = append(bytes.TrimSuffix(r.text, space), cellEnd...)
	case tag == atom.Tr && bytes.HasSuffix(r.text, cellEnd):
		r.text = append(bytes.TrimRight(bytes.TrimSuffix(r.text, cellEnd), "."), ". "...)
	case !isPhrasing(tag):
		r.addText(space)
	}
}

// cellEnd keeps the cells of a table apart in a search result.
var cellEnd = []byte(" · ")

var space = []byte(" ")

// addText appends text with each run of white space as one space.
func (r *reader) addText(text []byte) {
	out := r.text
	for _, c := range text {
		if c > ' ' {
			out = append(out, c)
		} else if len(out) > 0 && out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	r.text = out
}

func (r *reader) takeText() string {
	text := string(bytes.TrimSuffix(r.text, space))
	r.text = r.text[:0]
	return text
}

func isHeading(tag atom.Atom) bool {
	return tag == atom.H1 || tag == atom.H2 || tag == atom.H3 || tag == atom.H4 || tag == atom.H5 || tag == atom.H6
}

func isUnsearched(tag atom.Atom) bool {
	return tag == atom.Svg || tag == atom.Math || tag == atom.Script || tag == atom.Style || tag == atom.Nav ||
		tag == atom.Select || tag == atom.Template || tag == atom.Noscript
}

// isPhrasing reports whether a word can run on through the tag.
func isPhrasing(tag atom.Atom) bool {
	return tag == atom.Span || tag == atom.Code || tag == atom.A || tag == atom.Strong || tag == atom.Em ||
		tag == atom.B || tag == atom.I || tag == atom.Del || tag == atom.Kbd || tag == atom.Wbr
}
