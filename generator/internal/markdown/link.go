package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

func (p *page) link(destination []byte, offset int) []byte {
	rewritten := []byte(p.host.Link(string(destination)))
	p.doc.Links = append(p.doc.Links, Link{URL: string(util.URLEscape(rewritten, true)), Offset: offset})
	return rewritten
}

// spacedLinkParser warns of [x](a b.md), which CommonMark leaves as text.
type spacedLinkParser struct{}

var spacedLink = regexp.MustCompile(`^\]\(([^\s<>()"']+(?: +[^\s<>()"']+)+\.[A-Za-z]{2,8}(?:#[^\s()]*)?)\)`)

func (spacedLinkParser) Trigger() []byte { return []byte{']'} }

func (spacedLinkParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := block.PeekLine()
	if match := spacedLink.FindSubmatch(line); match != nil {
		target := string(match[1])
		pageOf(pc).report(at.Start, diag.Problem{
			Warning: true,
			What:    "a space in " + target + " keeps this from being a link",
			Remedy:  "write (<" + target + ">) or (" + strings.ReplaceAll(target, " ", "%20") + ")",
		})
	}
	return nil
}
