// Package markdown turns a page's text into HTML: CommonMark, GitHub's
// extensions, footnotes, alerts, maths, code with captions and tabs, and the
// {{references}} and fenced blocks that a Host fills in. Translate prepares a
// page that was written for another site generator.
//
// It knows nothing of brokers or of other pages. Every problem is reported at
// its line, and rendering goes on so that all are found at once.
package markdown

import (
	"bytes"
	"sort"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/brokerlab-dev/brokerlab/generator/internal/highlight"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Source is the body of a file, with LF line ends.
type Source struct {
	File string
	Body []byte
	// Skipped counts the lines before Body, which front matter took.
	Skipped int
	// Notices come from Translate.
	Notices []Notice
}

// Pos gives the place of a byte of Body.
func (s Source) Pos(offset int) diag.Pos {
	before := s.Body[:min(max(offset, 0), len(s.Body))]
	return diag.Pos{
		File:   s.File,
		Line:   s.Skipped + 1 + bytes.Count(before, []byte("\n")),
		Column: 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]),
	}
}

// Locator returns a function like Pos that does not count the lines again at each call.
func (s Source) Locator() func(offset int) diag.Pos {
	starts := []int{0}
	for line := range bytes.Lines(s.Body) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return func(offset int) diag.Pos {
		line := max(sort.SearchInts(starts[:len(starts)-1], offset+1)-1, 0)
		return Source{File: s.File, Body: s.Body[starts[line]:], Skipped: s.Skipped + line}.Pos(offset - starts[line])
	}
}

// Host supplies what a page draws from outside itself.
type Host interface {
	// Link rewrites the destination of a link or image. An empty result, for a
	// destination that was not empty, leaves only the link's text.
	Link(destination string) string
	// Mermaid returns the markup that draws a diagram, given its listing. If it
	// cannot be drawn, ok is false.
	Mermaid(listing string) (html string, ok bool)
	// Verbs and Kinds list the references and fenced blocks that it fills in.
	Verbs() []string
	Kinds() []string
	Reference(verb, argument string) (Inline, error)
	// Block renders a fenced block whose body begins at start.
	Block(kind string, start diag.Pos, body []byte) (string, error)
	// Highlights returns the cache of highlighted code, which may be nil.
	Highlights() *highlight.Cache
}

// Inline is what a reference stands for. Text is used where markup cannot be.
type Inline struct{ HTML, Text string }

// Document is a rendered page.
type Document struct {
	HTML []byte
	// Title is the level 1 heading that opened the page, if one did. It is
	// left out of HTML and Headings, for the layout to place.
	Title    *Heading
	Headings []Heading
	// Opening is the text of the first paragraph.
	Opening  string
	Links    []Link
	Blocks   []Block
	Problems diag.List
	Notices  []Notice
	IDs      IDs
}

// Block is what the Host made of a fenced block, and where that was written.
type Block struct {
	HTML   string
	Offset int
}

// Link is a link or image as it stands in the HTML, and where it was written.
type Link struct {
	URL    string
	Offset int
}

// Goldmark tries lower numbers first; its own parsers and renderers start at 100.
const beforeBuiltIn = 50

var engine = goldmark.New(
	goldmark.WithExtensions(
		extension.Linkify, extension.Strikethrough, extension.TaskList, extension.Footnote,
		// The default writes style attributes, which the security policy forbids.
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
	),
	goldmark.WithParserOptions(
		parser.WithBlockParsers(util.Prioritized(mathsBlockParser{}, beforeBuiltIn), util.Prioritized(containerParser{}, beforeBuiltIn)),
		parser.WithInlineParsers(
			util.Prioritized(mathsParser{}, beforeBuiltIn),
			util.Prioritized(referenceParser{}, beforeBuiltIn),
			util.Prioritized(anchorParser{}, beforeBuiltIn),
			util.Prioritized(spacedLinkParser{}, beforeBuiltIn),
		),
	),
	goldmark.WithRendererOptions(html.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(markupRenderer{}, beforeBuiltIn))),
)

// page is the state of one rendering.
type page struct {
	Source
	host Host
	doc  *Document
}

var pageKey = parser.NewContextKey()

func pageOf(pc parser.Context) *page { return pc.Get(pageKey).(*page) }

func parse(src Source, host Host) (*page, ast.Node) {
	p := &page{Source: src, host: host, doc: &Document{IDs: IDs{}}}
	pc := parser.NewContext()
	pc.Set(pageKey, p)
	return p, engine.Parser().Parse(text.NewReader(src.Body), parser.WithContext(pc))
}

// Render converts a page.
func Render(src Source, host Host) *Document {
	p, root := parse(src, host)
	p.rewrite(root)
	out := bytes.NewBuffer(make([]byte, 0, 2*len(src.Body)))
	p.write(out, root)
	p.doc.HTML = out.Bytes()
	return p.doc
}

func (p *page) write(out *bytes.Buffer, n ast.Node) {
	if err := engine.Renderer().Render(out, p.Body, n); err != nil {
		p.report(n.Pos(), err)
	}
}

// rewrite replaces the nodes that goldmark cannot render alone, children first.
func (p *page) rewrite(parent ast.Node) {
	for child := parent.FirstChild(); child != nil; {
		next := child.NextSibling()
		if child.HasChildren() {
			p.rewrite(child)
		}
		switch n := child.(type) {
		case *ast.Heading:
			p.heading(n)
		case *ast.Paragraph:
			p.warnOfHardSpaces(n)
			if p.doc.Opening == "" && parent.Kind() == ast.KindDocument {
				p.doc.Opening = p.plainText(n)
			}
		case *ast.Link:
			p.rewriteLink(n)
		case *ast.HTMLBlock:
			p.htmlBlock(n)
		case *ast.RawHTML:
			parent.ReplaceChild(parent, n, &inlineMarkup{content: Inline{HTML: p.rawLinks(n.Segments.Value(p.Body), n.Segments.At(0).Start)}})
		case *container:
			n.addTags()
		case *ast.Image:
			n.Destination = p.link(n.Destination, n.Pos())
			n.SetAttributeString("loading", "lazy")
		case *ast.FencedCodeBlock:
			next = p.fence(n)
		case *ast.CodeBlock:
			replace(n, Code{Text: string(n.Lines().Value(p.Body))}.HTML(nil))
		case *ast.Blockquote:
			p.alert(n)
		case *east.Table:
			wrap(n, `<div class="table-scroll" tabindex="0">`, "</div>")
		}
		child = next
	}
}

// report records an error at an offset, unless it has a place of its own.
func (p *page) report(offset int, err error) {
	for _, problem := range diag.From(err) {
		if problem.File == "" {
			problem.Pos = p.Pos(offset)
		}
		p.doc.Problems = append(p.doc.Problems, problem)
	}
}

// enclosed reads from the reader's position to the first mark, across the
// lines of a paragraph. It returns what came before the mark and stops after it.
func enclosed(block text.Reader, mark string) ([]byte, bool) {
	const longest = 4096 // keeps a page of unclosed marks from taking quadratic time
	var inside []byte
	for {
		line, _ := block.PeekLine()
		if line == nil || len(inside) >= longest {
			return nil, false
		}
		line = line[:min(len(line), longest)]
		if end := bytes.Index(line, []byte(mark)); end >= 0 {
			block.Advance(end + len(mark))
			return append(inside, line[:end]...), true
		}
		inside = append(inside, line...)
		block.AdvanceLine()
	}
}
