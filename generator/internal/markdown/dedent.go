package markdown

import (
	"bytes"
	"regexp"
)

var (
	tabsTag   = regexp.MustCompile(`^<(/?)(?:Tabs|TabItem)\b[^<]*$`)
	fenceMark = regexp.MustCompile("^(?:```+|~~~+)")
)

// dedentTabs removes the indentation inside MDX's <Tabs>. MDX has no indented
// code, so authors indent there freely, and CommonMark would show it all as a listing.
func dedentTabs(body []byte) []byte {
	if !bytes.Contains(body, []byte("<TabItem")) {
		return body
	}
	var out, fence []byte
	// margin is the indentation of the outermost tag. cut is that of the text after the last tag, or -1 before that text.
	depth, margin, cut := 0, 0, -1
	for line := range bytes.Lines(body) {
		text := bytes.TrimSpace(line)
		indent := len(line) - len(bytes.TrimLeft(line, " \t"))
		tag := tabsTag.FindSubmatch(text)
		if mark := fenceMark.Find(text); fence != nil {
			if tag = nil; len(mark) == len(text) && bytes.HasPrefix(mark, fence) {
				fence = nil
			}
		} else {
			fence = mark
		}
		if tag != nil && depth == 0 {
			margin = indent
		}
		if tag != nil || cut < 0 && len(text) > 0 {
			cut = indent
		}
		if drop := min(cut, indent) - margin; depth > 0 && drop > 0 {
			line = line[drop:]
		}
		out = append(out, line...)
		if tag != nil {
			depth, cut = max(depth+1-2*len(tag[1]), 0), -1
		}
	}
	return out
}
