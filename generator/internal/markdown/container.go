package markdown

import (
	"bytes"
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	textmarkup "github.com/brokerlab-dev/brokerlab/internal/text/markup"
)

// container is an alert, a collapsed section or a tab, in the syntax of
// Docusaurus and VitePress (:::tip ... :::), of MkDocs (!!! tip, then indented text)
// or of PyMdown (/// tip ... ///).
type container struct {
	markup
	kind, title string
	// indented is true for the MkDocs form, which has no closing line.
	indented, collapsed, closed bool
}

// The kinds of container that are not alerts.
const (
	tabKind     = "tab"
	detailsKind = "details"
	// groupKind adds no markup of its own, since consecutive tabs form a group anyway.
	groupKind = "tabs"
)

var (
	colonOpening    = regexp.MustCompile(`^:{3,}\s*\{?([A-Za-z][\w-]*)\}?(?:\[(.*)\]|\s+(.*?))?(?:\{.*\})?$`)
	colonClosing    = regexp.MustCompile(`^(?::{3,}|/{3,})$`)
	slashOpening    = regexp.MustCompile(`^/{3,} ([a-z]+)()(?: \| (.*))?$`)
	indentedOpening = regexp.MustCompile(`^(!!!|\?\?\?\+?)\s*([A-Za-z][\w-]*)(?:[\w -]*?\s*"(.*)"|\s+(.*))?$`)
	tabOpening      = regexp.MustCompile(`^===[+!]?\s+"(.+)"$`)
)

// openingOf returns the container that a trimmed line opens, or nil.
func openingOf(line []byte) *container {
	if m := tabOpening.FindSubmatch(line); m != nil {
		return &container{kind: tabKind, title: string(m[1]), indented: true}
	}
	if m := indentedOpening.FindSubmatch(line); m != nil {
		kind, title := strings.ToLower(string(m[2])), string(m[3])+strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(string(m[4]), "inline end"), "inline"))
		if alertKinds[kind] == "" { // MkDocs shows a kind that it does not know as a note.
			kind, title = "note", cmp.Or(title, capitalise(kind))
		}
		return &container{kind: kind, title: title, indented: true, collapsed: m[1][0] == '?'}
	}
	for _, opening := range []*regexp.Regexp{colonOpening, slashOpening} {
		m := opening.FindSubmatch(line)
		if m == nil {
			continue
		}
		kind := strings.ToLower(string(m[1]))
		if kind == "code-group" { // VitePress's listings name their own tabs.
			kind = groupKind
		}
		if alertKinds[kind] != "" || kind == tabKind || kind == detailsKind || kind == groupKind {
			return &container{kind: kind, title: string(m[2]) + string(m[3]), collapsed: kind == detailsKind}
		}
	}
	return nil
}

type containerParser struct{}

func (containerParser) Trigger() []byte             { return []byte(":!?=/") }
func (containerParser) CanInterruptParagraph() bool { return true }
func (containerParser) CanAcceptIndentedLine() bool { return false }

func (containerParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	n := openingOf(bytes.TrimSpace(line))
	if n == nil {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return n, parser.HasChildren
}

func (containerParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	const indent = 4
	n := node.(*container)
	line, _ := reader.PeekLine()
	switch {
	case util.IsBlank(line):
	case n.indented:
		position, padding := util.IndentPosition(line, reader.LineOffset(), indent)
		if position < 0 {
			return parser.Close
		}
		reader.AdvanceAndSetPadding(position, padding)
	case colonClosing.Match(bytes.TrimSpace(line)) && !innerBlockTakesLine(n, pc):
		n.closed = true
		reader.AdvanceToEOL()
		return parser.Close
	}
	return parser.Continue | parser.HasChildren
}

// innerBlockTakesLine reports whether a line of colons belongs to a listing or a container inside n.
func innerBlockTakesLine(n *container, pc parser.Context) bool {
	for _, block := range slices.Backward(pc.OpenedBlocks()) {
		if block.Node == n {
			break
		}
		if inner, ok := block.Node.(*container); ok && !inner.indented || block.Node.Kind() == ast.KindFencedCodeBlock {
			return true
		}
	}
	return false
}

func (containerParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	if n := node.(*container); !n.indented && !n.closed {
		pageOf(pc).report(n.Pos(), diag.Problem{Warning: true, What: ":::" + n.kind + " is never closed", Remedy: "end it with a line of :::"})
	}
}

// addTags gives a container its markup.
func (n *container) addTags() {
	title := string(textmarkup.Inline(n.title))
	switch {
	case n.kind == groupKind:
	case n.kind == tabKind:
		n.before, n.after = `<div class="tab" data-tab="`+html.EscapeString(n.title)+`"><p class="code-tab">`+title+"</p>", "</div>"
		if !isTab(n.PreviousSibling()) {
			n.before = `<div class="tabs">` + n.before
		}
		if !isTab(n.NextSibling()) {
			n.after += "</div>"
		}
	case n.collapsed:
		n.before = `<details class="alert alert-` + cmp.Or(alertKinds[n.kind], "note") + `"><summary class="alert-title">` + cmp.Or(title, capitalise(n.kind)) + "</summary>"
		n.after = "</details>"
	default:
		n.before, n.after = alertTags(n.kind, title)
	}
}

func isTab(n ast.Node) bool {
	c, ok := n.(*container)
	return ok && c.kind == tabKind
}
