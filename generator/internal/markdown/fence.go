package markdown

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/brokerlab-dev/brokerlab/generator/internal/highlight"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

var (
	fenceLanguage = regexp.MustCompile(`^[^\s{]*`)
	fenceOption   = regexp.MustCompile(`\{(\d[\d, -]*)\}|(\w+)=(?:"([^"]*)"|'([^']*)'|(\S+))`)
	// fenceLabel is how VitePress names a listing's tab, as in ```js [config.js].
	fenceLabel    = regexp.MustCompile(` \[([^\[\]]+)\]$`)
	mystDirective = regexp.MustCompile(`^\{[a-z][\w:-]*\}`)
	fenceKeys     = []string{"title", "tab", "note"}
)

// fence renders a fenced block, together with any that follow it as tabs,
// and returns the node after them.
func (p *page) fence(n *ast.FencedCodeBlock) ast.Node {
	code := p.code(n)
	if kind := strings.ToLower(code.Language); slices.Contains(p.host.Kinds(), kind) {
		rendered, err := p.host.Block(kind, diag.Pos{File: p.File, Line: p.Pos(n.Pos()).Line + 1}, []byte(code.Text))
		p.report(n.Pos(), err)
		p.doc.Blocks = append(p.doc.Blocks, Block{HTML: rendered, Offset: n.Pos()})
		return replace(n, rendered).NextSibling()
	}
	if strings.EqualFold(code.Language, "mermaid") {
		drawing, ok := p.host.Mermaid(code.HTML(nil))
		if !ok {
			p.notice(n, "a mermaid fence", "it is shown as a listing", "to draw it, run npm install mermaid in the folder that holds content/")
		}
		return replace(n, drawing).NextSibling()
	}
	if !highlight.Knows(code.Language) {
		if near := diag.Nearest(code.Language, p.host.Kinds()); near != "" && near[0] == code.Language[0] {
			p.report(n.Pos(), diag.Problem{
				Warning: true,
				What:    fmt.Sprintf("%q is not a known language or block, so this is shown as plain text", code.Language),
				Remedy:  fmt.Sprintf("did you mean %q?", near),
			})
		}
	}
	listings := []Code{code}
	for code.Tab != "" {
		next, ok := n.NextSibling().(*ast.FencedCodeBlock)
		if !ok || !strings.Contains(p.info(next), "tab=") && !fenceLabel.MatchString(p.info(next)) {
			break
		}
		listings = append(listings, p.code(next))
		n.Parent().RemoveChild(n.Parent(), next)
	}
	return replace(n, Tabs(listings, p.host.Highlights())).NextSibling()
}

func (p *page) notice(n ast.Node, kind, outcome, remedy string) {
	p.doc.Notices = append(p.doc.Notices, Notice{Pos: p.Pos(n.Pos()), Kind: kind, Outcome: outcome, Remedy: remedy})
}

func (p *page) info(n *ast.FencedCodeBlock) string {
	if n.Info == nil {
		return ""
	}
	return html.UnescapeString(string(util.UnescapePunctuations(n.Info.Value(p.Body))))
}

// code reads a fence such as ```go title="x.go" {2-3}.
func (p *page) code(n *ast.FencedCodeBlock) Code {
	info := p.info(n)
	code := Code{Language: fenceLanguage.FindString(info), Text: string(n.Lines().Value(p.Body))}
	options := fenceOption.FindAllStringSubmatch(info[len(code.Language):], -1)
	if at := strings.IndexAny(code.Language, ",:"); at > 0 && highlight.Knows(code.Language[:at]) { // As in rust,ignore.
		code.Language = code.Language[:at]
	}
	if label := fenceLabel.FindStringSubmatch(info); label != nil {
		code.Tab = label[1]
	}
	if name := mystDirective.FindString(info); name != "" {
		p.notice(n, "the MyST directive "+name, "it is shown as a listing", "write it in markdown")
	}
	for _, option := range options {
		switch key, value := option[2], option[3]+option[4]+option[5]; key {
		case "":
			for _, problem := range diag.From(code.Mark(option[1])) {
				problem.Warning = true
				p.report(n.Pos(), problem)
			}
		case "title":
			code.Title = value
		case "tab":
			code.Tab = value
		case "note":
			code.Note = value
		default:
			if diag.LikelyTypo(key, fenceKeys) == "" {
				p.notice(n, "the code option "+key, "it is left out", diag.Suggest(key, fenceKeys))
				continue
			}
			p.report(n.Pos(), diag.Problem{Warning: true, What: fmt.Sprintf("unknown code option %q", key), Remedy: diag.Suggest(key, fenceKeys)})
		}
	}
	return code
}
