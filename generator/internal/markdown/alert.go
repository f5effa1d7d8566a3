package markdown

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// alertKinds maps the names that documentation tools give to alerts to GitHub's five kinds.
var alertKinds = map[string]string{
	"note": "note", "info": "note", "abstract": "note", "summary": "note", "example": "note", "quote": "note", "question": "note", "seealso": "note", "todo": "note",
	"tip": "tip", "hint": "tip", "success": "tip",
	"important": "important", "attention": "important",
	"warning": "warning", "warn": "warning",
	"caution": "caution", "danger": "caution", "error": "caution", "failure": "caution", "bug": "caution",
}

var alertMark = regexp.MustCompile(`^\[!([A-Za-z]+)\]`)

// alertTags returns the markup around an alert. Its title is HTML, and defaults to the kind.
func alertTags(kind, title string) (before, after string) {
	return `<div class="alert alert-` + alertKinds[kind] + `" role="note"><p class="alert-title">` + cmp.Or(title, capitalise(kind)) + "</p>", "</div>"
}

func capitalise(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// alert turns a quotation that opens with [!NOTE] or the like into an alert.
func (p *page) alert(n *ast.Blockquote) {
	first, ok := n.FirstChild().(*ast.Paragraph)
	if !ok || first.Lines().Len() == 0 {
		return
	}
	line := first.Lines().At(0)
	match := alertMark.FindSubmatch(line.Value(p.Body))
	if match == nil {
		return
	}
	kind := strings.ToLower(string(match[1]))
	if alertKinds[kind] == "" {
		p.report(line.Start, diag.Problem{What: fmt.Sprintf("unknown alert %q", match[1]), Remedy: diag.Suggest(kind, []string{"NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"})})
		return
	}
	dropTextBefore(first, line.Start+len(match[0]))
	if !first.HasChildren() {
		n.RemoveChild(n, first)
	}
	before, after := alertTags(kind, "")
	unwrap(n, before, after)
}

func dropTextBefore(paragraph ast.Node, offset int) {
	for {
		first, ok := paragraph.FirstChild().(*ast.Text)
		if !ok {
			return
		}
		if first.Segment.Stop > offset {
			first.Segment.Start = max(first.Segment.Start, offset)
			return
		}
		paragraph.RemoveChild(paragraph, first)
	}
}
