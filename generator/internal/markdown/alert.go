package markdown

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

var (
	alertKinds = []string{"NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"}
	alertMark  = regexp.MustCompile(`^\[!([A-Za-z]+)\]`)
)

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
	kind := string(bytes.ToUpper(match[1]))
	if !slices.Contains(alertKinds, kind) {
		p.report(line.Start, diag.Problem{What: fmt.Sprintf("unknown alert %q", match[1]), Remedy: diag.Suggest(kind, alertKinds)})
		return
	}
	dropTextBefore(first, line.Start+len(match[0]))
	if !first.HasChildren() {
		n.RemoveChild(n, first)
	}
	name := strings.ToLower(kind)
	unwrap(n, `<div class="alert alert-`+name+`" role="note"><p class="alert-title">`+kind[:1]+name[1:]+"</p>", "</div>")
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
