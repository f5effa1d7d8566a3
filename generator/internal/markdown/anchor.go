package markdown

import (
	"html"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// anchorParser reads {#id}. At the end of a heading it sets the heading's id,
// and anywhere else it is an empty element that links can lead to.
type anchorParser struct{}

type anchor struct {
	inlineMarkup
	id, written string
}

// anchorMark also takes the form {/* #id */}, which MDX requires.
var anchorMark = regexp.MustCompile(`^\{ ?(?:/\* *)?#([\pL\pN_][\pL\pN_.:-]*)(?: [^{}#\n]*)?\}`)

func (anchorParser) Trigger() []byte { return []byte{'{'} }

func (anchorParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	match := anchorMark.FindSubmatch(line)
	if before := block.PrecendingCharacter(); match == nil || before == '{' || before == '$' {
		return nil
	}
	block.Advance(len(match[0]))
	n := &anchor{id: string(match[1]), written: string(match[0])}
	n.content.HTML = emptyAnchor(n.id)
	return n
}

func emptyAnchor(id string) string { return `<span id="` + html.EscapeString(id) + `"></span>` }
