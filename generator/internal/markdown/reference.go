package markdown

import (
	"bytes"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// referenceParser reads {{verb argument}}. Braces around anything else stay
// text, since guides quote other template languages.
type referenceParser struct{}

func (referenceParser) Trigger() []byte { return []byte{'{'} }

func (referenceParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	p := pageOf(pc)
	line, at := block.PeekLine()
	if p.host == nil || !bytes.HasPrefix(line, []byte("{{")) {
		return nil
	}
	block.Advance(len("{{"))
	inside, closed := enclosed(block, "}}")
	if !closed {
		inside = line[len("{{"):min(len(line), 80)]
	}
	words := strings.Fields(string(inside))
	if len(words) < 2 {
		return nil
	}
	verb, argument := strings.ToLower(words[0]), strings.Join(words[1:], " ")
	if !slices.Contains(p.host.Verbs(), verb) {
		if near := diag.Nearest(verb, p.host.Verbs()); near != "" && closed && near[0] == verb[0] {
			p.report(at.Start, diag.Problem{
				What:   fmt.Sprintf("unknown reference %q", verb),
				Remedy: fmt.Sprintf(`did you mean %q? To show the braces, write \{{`, near),
			})
		}
		return nil
	}
	if !closed {
		p.report(at.Start, diag.Problem{What: "{{" + verb + " is never closed", Remedy: "end it with }}"})
		return nil
	}
	inline, err := p.host.Reference(verb, strings.ReplaceAll(argument, `\|`, "|"))
	p.report(at.Start, err)
	if pc.IsInLinkLabel() { // links cannot nest
		inline.HTML = html.EscapeString(inline.Text)
	}
	return &inlineMarkup{content: inline}
}
