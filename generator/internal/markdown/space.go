package markdown

import (
	"regexp"

	"github.com/yuin/goldmark/ast"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

var hardSpacedMark = regexp.MustCompile(`^(#{1,6}|[-*+]|\d{1,9}\.)\x{a0}`)

// warnOfHardSpaces finds would-be headings and list items. Pasted text and some
// keyboards put a no-break space after the mark, where nobody can see it.
func (p *page) warnOfHardSpaces(paragraph *ast.Paragraph) {
	for i := range paragraph.Lines().Len() {
		line := paragraph.Lines().At(i)
		if match := hardSpacedMark.FindSubmatch(line.Value(p.Body)); match != nil {
			p.report(line.Start, diag.Problem{
				Warning: true,
				What:    "a no-break space after " + string(match[1]) + " makes this line plain text",
				Remedy:  "type an ordinary space",
			})
		}
	}
}
