package markdown

import (
	"bytes"
	"regexp"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/brokerlab-dev/brokerlab/generator/internal/tex"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// mathsParser reads $x$ and $$x$$ within a paragraph. Dollars are commoner as
// prices and in NATS subjects, so a formula has to hug both of its marks, and
// neither mark may touch a letter or digit outside.
type mathsParser struct{}

// priceAndWords matches the likes of "5 (in US", between the dollars of "$5 (in US$)".
var priceAndWords = regexp.MustCompile(`^\d[^\\]*\s\(?\pL{2}[^\\]*$`)

func (mathsParser) Trigger() []byte { return []byte{'$'} }

func (mathsParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := block.PeekLine()
	if touches(block.PrecendingCharacter()) {
		return nil
	}
	mark := "$"
	display := bytes.HasPrefix(line, []byte("$$"))
	if display {
		mark = "$$"
	}
	block.Advance(len(mark))
	formula, closed := enclosed(block, mark)
	trimmed := bytes.TrimSpace(formula)
	if !closed || len(trimmed) == 0 || trimmed[0] == '$' || bytes.ContainsRune(formula, '`') ||
		bytes.HasSuffix(formula, []byte(`\`)) || touches(rune(block.Peek())) {
		return nil
	}
	if !display && (len(trimmed) != len(formula) || priceAndWords.Match(formula)) {
		return nil
	}
	return &inlineMarkup{content: Inline{HTML: pageOf(pc).maths(trimmed, display, at.Start), Text: string(trimmed)}}
}

// touches leaves out scripts that put no spaces around a formula.
func touches(r rune) bool {
	return r == '$' || r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

func (p *page) maths(formula []byte, display bool, offset int) string {
	mathML, err := tex.MathML(string(formula), display)
	for _, problem := range diag.From(err) {
		if problem.Remedy == "" {
			problem.Remedy = `fix the formula, or write \$ for a dollar sign`
		}
		p.report(offset, problem)
	}
	return mathML
}

// mathsBlockParser reads a formula between two lines of $$. Inside it, a line
// that starts with a minus sign is not a list.
type mathsBlockParser struct{}

type mathsBlock struct {
	markup
	formula []byte
	closed  bool
}

func (mathsBlockParser) Trigger() []byte             { return []byte{'$'} }
func (mathsBlockParser) CanInterruptParagraph() bool { return false }
func (mathsBlockParser) CanAcceptIndentedLine() bool { return false }

func (mathsBlockParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	if string(bytes.TrimSpace(line)) != "$$" {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &mathsBlock{}, parser.NoChildren
}

func (mathsBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	n := node.(*mathsBlock)
	line, _ := reader.PeekLine()
	line, n.closed = bytes.CutSuffix(bytes.TrimSpace(line), []byte("$$"))
	n.formula = append(append(n.formula, line...), ' ')
	reader.AdvanceToEOL()
	if n.closed {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}

func (mathsBlockParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	n, p := node.(*mathsBlock), pageOf(pc)
	if !n.closed {
		p.report(n.Pos(), diag.Problem{What: "this formula is never closed", Remedy: "end it with a line of $$"})
		return
	}
	n.before = "<p>" + p.maths(bytes.TrimSpace(n.formula), true, n.Pos()) + "</p>"
}
