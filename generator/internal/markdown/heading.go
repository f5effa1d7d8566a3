package markdown

import (
	"bytes"
	"fmt"
	"html"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Heading is a heading with its id. Only Document.Title has HTML.
type Heading struct {
	Level          int
	ID, Text, HTML string
}

// layoutPrefix starts every id that belongs to the layout, and no heading's.
const layoutPrefix = "bl-"

// IDs hands out a page's heading ids. Each maps to the last number put after it.
type IDs map[string]int

// New returns an unused id for a heading, as GitHub would make it.
func (ids IDs) New(text string) string {
	base := Slug(text)
	if base == "" {
		base = "section"
	} else if strings.HasPrefix(base, layoutPrefix) {
		base = "section-" + base
	}
	id := base
	for _, taken := ids[id]; taken; _, taken = ids[id] {
		ids[base]++
		id = base + "-" + strconv.Itoa(ids[base])
	}
	ids[id] = 0
	return id
}

// Slug lowers the letters of any script, drops punctuation and turns spaces into hyphens.
func Slug(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFC.String(text))
}

// Outline lists a page's headings without rendering it.
func Outline(src Source) []Heading {
	p, root := parse(src, nil)
	var headings []Heading
	var visit func(ast.Node)
	visit = func(parent ast.Node) {
		for n := parent.FirstChild(); n != nil && n.Type() == ast.TypeBlock; n = n.NextSibling() {
			if h, ok := n.(*ast.Heading); ok {
				headings = append(headings, p.describe(h))
			}
			visit(n)
		}
	}
	visit(root)
	return headings
}

func (p *page) describe(n *ast.Heading) Heading {
	text := strings.TrimSpace(p.plainText(n))
	explicit, ok := n.LastChild().(*anchor)
	if !ok {
		return Heading{Level: n.Level, Text: text, ID: p.doc.IDs.New(text)}
	}
	// Links to the id that the whole line would make, braces and all, keep working.
	whole := p.doc.IDs.New(p.plainText(n) + explicit.written)
	explicit.content.HTML = emptyAnchor(whole)
	id := explicit.id
	if _, taken := p.doc.IDs[id]; id == whole {
		explicit.content.HTML = ""
	} else if taken || strings.HasPrefix(id, layoutPrefix) {
		p.report(n.Pos(), diag.Problem{Warning: true, What: fmt.Sprintf("the id %q is already in use on this page", id), Remedy: "choose another"})
		id = p.doc.IDs.New(id)
	}
	p.doc.IDs[id] = 0
	return Heading{Level: n.Level, Text: text, ID: id}
}

func (p *page) heading(n *ast.Heading) {
	h := p.describe(n)
	if h.Level == 1 && p.doc.Title == nil && n.Parent().Kind() == ast.KindDocument && n.PreviousSibling() == nil {
		m := unwrap(n, "", "")
		var out bytes.Buffer
		p.write(&out, m)
		m.Parent().RemoveChild(m.Parent(), m)
		h.HTML = out.String()
		p.doc.Title = &h
		return
	}
	p.doc.Headings = append(p.doc.Headings, h)
	before, after := h.Tags()
	unwrap(n, before, after)
}

// Tags returns the markup before and after a heading's text, with its link to itself.
func (h Heading) Tags() (before, after string) {
	return fmt.Sprintf(`<h%d id="%s">`, h.Level, h.ID),
		fmt.Sprintf(`<a class="anchor" href="#%s" aria-label="Link to this section"></a></h%d>`, h.ID, h.Level)
}

// plainText is what a reader sees of a node.
func (p *page) plainText(parent ast.Node) string {
	var b strings.Builder
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		switch n := child.(type) {
		case *ast.Text:
			if n.IsRaw() {
				b.Write(n.Value(p.Body))
			} else {
				b.WriteString(html.UnescapeString(string(util.UnescapePunctuations(n.Value(p.Body)))))
			}
			if n.SoftLineBreak() {
				b.WriteByte(' ')
			}
		case *ast.AutoLink:
			b.Write(n.Label(p.Body))
		case *anchor:
		case *inlineMarkup:
			b.WriteString(n.content.Text)
		default:
			b.WriteString(p.plainText(n))
		}
	}
	return b.String()
}
