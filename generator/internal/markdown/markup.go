package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

var (
	kindMarkup       = ast.NewNodeKind("Markup")
	kindInlineMarkup = ast.NewNodeKind("InlineMarkup")
)

// markup is finished HTML, written before and after any children.
type markup struct {
	ast.BaseBlock
	before, after string
}

func (*markup) Kind() ast.NodeKind              { return kindMarkup }
func (n *markup) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func (n *markup) html(entering bool) string {
	if entering {
		return n.before
	}
	return n.after
}

// inlineMarkup is a reference or a formula within a line.
type inlineMarkup struct {
	ast.BaseInline
	content Inline
}

func (*inlineMarkup) Kind() ast.NodeKind              { return kindInlineMarkup }
func (n *inlineMarkup) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func (n *inlineMarkup) html() string { return n.content.HTML }

// replace puts finished HTML in a node's place.
func replace(n ast.Node, html string) *markup {
	m := &markup{before: html}
	n.Parent().ReplaceChild(n.Parent(), n, m)
	return m
}

func wrap(n ast.Node, before, after string) {
	m := replace(n, before)
	m.after = after
	m.AppendChild(m, n)
}

// unwrap replaces a node's own tags and keeps its children.
func unwrap(n ast.Node, before, after string) *markup {
	m := replace(n, before)
	m.after = after
	for n.HasChildren() {
		m.AppendChild(m, n.FirstChild())
	}
	return m
}

type markupRenderer struct{}

func (markupRenderer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(kindMarkup, func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
		_, err := w.WriteString(n.(interface{ html(bool) string }).html(entering))
		return ast.WalkContinue, err
	})
	r.Register(kindInlineMarkup, func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		_, err := w.WriteString(n.(interface{ html() string }).html())
		return ast.WalkSkipChildren, err
	})
}
