package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

func (p *page) link(destination []byte, offset int) []byte {
	rewritten := []byte(p.host.Link(string(util.UnescapePunctuations(destination))))
	p.doc.Links = append(p.doc.Links, Link{URL: string(util.URLEscape(rewritten, true)), Offset: offset})
	return rewritten
}

func (p *page) rewriteLink(n *ast.Link) {
	written := n.Destination
	if n.Destination = p.link(written, n.Pos()); len(n.Destination) > 0 || len(written) == 0 {
		return
	}
	for parent := n.Parent(); n.HasChildren(); {
		parent.InsertBefore(parent, n, n.FirstChild())
	}
	n.Parent().RemoveChild(n.Parent(), n)
}

func (p *page) htmlBlock(n *ast.HTMLBlock) {
	raw := n.Lines().Value(p.Body)
	if n.HasClosure() {
		raw = slices.Concat(raw, n.ClosureLine.Value(p.Body))
	}
	replace(n, p.rawLinks(raw, n.Pos()))
}

// rawLinks rewrites the links in HTML that starts at an offset of the page. A tag
// whose links need no change stays as it was written.
func (p *page) rawLinks(raw []byte, offset int) string {
	var out strings.Builder
	for tokens := html.NewTokenizer(bytes.NewReader(raw)); ; {
		kind := tokens.Next()
		written := string(tokens.Raw())
		rewritten := written
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			token := tokens.Token()
			for i, attr := range token.Attr {
				if attr.Key != "href" && attr.Key != "src" && attr.Key != "poster" {
					continue
				}
				url := strings.TrimSpace(attr.Val)
				if slices.Contains(token.Attr, html.Attribute{Key: "id", Val: url}) && len(token.Attr) == 2 && token.Data == "a" {
					url = "#" + url // GitBook marks a heading with <a href="id" id="id">.
				}
				url = p.host.Link(url)
				p.doc.Links = append(p.doc.Links, Link{URL: url, Offset: offset + max(strings.Index(written, attr.Val), 0)})
				if token.Attr[i].Val = url; url != attr.Val {
					rewritten = token.String()
				}
			}
		}
		out.WriteString(rewritten)
		if offset += len(written); kind == html.ErrorToken {
			return out.String()
		}
	}
}

// spacedLinkParser warns of [x](a b.md), which CommonMark leaves as text.
type spacedLinkParser struct{}

var spacedLink = regexp.MustCompile(`^\]\(([^\s<>()"']+(?: +[^\s<>()"']+)+\.[A-Za-z]{2,8}(?:#[^\s()]*)?)\)`)

func (spacedLinkParser) Trigger() []byte { return []byte{']'} }

func (spacedLinkParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := block.PeekLine()
	if match := spacedLink.FindSubmatch(line); match != nil && !bytes.Contains(match[1], []byte("{{")) {
		target := string(match[1])
		pageOf(pc).report(at.Start, diag.Problem{
			Warning: true,
			What:    "a space in " + target + " keeps this from being a link",
			Remedy:  "write (<" + target + ">) or (" + strings.ReplaceAll(target, " ", "%20") + ")",
		})
	}
	return nil
}
