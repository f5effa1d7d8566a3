package yamlfile

import (
	"bytes"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// yamlFault rewords the parser's error, which has a line at best and no remedy.
func (f *File) yamlFault(err error, src []byte) {
	what := strings.TrimPrefix(err.Error(), "yaml: ")
	at := &Node{Line: 1, Column: 1}
	if rest, ok := strings.CutPrefix(what, "line "); ok {
		number, text, _ := strings.Cut(rest, ": ")
		at.Line, _ = strconv.Atoi(number)
		what = text
	}
	remedy := "check the indentation, brackets and quotes from this line on"
	switch {
	case strings.HasPrefix(what, "did not find expected key"), strings.HasPrefix(what, "did not find expected '-'"):
		at.Line = firstFaultyLine(src, err, at.Line)
		remedy = "check the indentation and the quotes of this line"
	case strings.HasPrefix(what, "did not find expected ','"), strings.HasPrefix(what, "did not find expected node"):
		at.Line = min(at.Line+1, bytes.Count(bytes.TrimRight(src, "\n"), []byte("\n"))+1) // the parser counts these from 0
	case strings.Contains(what, "max depth"):
		f.tooDeep(at)
		return
	case strings.HasPrefix(what, "unknown anchor"):
		if parts := strings.Split(what, "'"); len(parts) > 1 {
			c := cursor{src: src}
			at.Line, at.Column = c.advance(bytes.Index(src, []byte("*"+parts[1])))
		}
		fallthrough
	case strings.Contains(what, "alphabetic or numeric"):
		remedy = `put quotes round a value that starts with * or &, as in "*.eu"`
	case strings.Contains(what, "comment or line break"), strings.Contains(what, "indentation indicator"):
		remedy = `put quotes round a value that starts with > or |, as in "> 0"`
	case strings.Contains(what, "cannot start any token"), strings.Contains(what, "tab character"):
		remedy = "indent with spaces, not tabs, and put quotes round a value that starts with a symbol"
	case strings.Contains(what, "mapping values"):
		remedy = "check the indentation, and put quotes round a value that contains a colon"
	}
	f.Fail(at, "this is not valid YAML: "+what, remedy)
}

// pastedFault names what copying from a page or an editor leaves behind, where the parser cannot.
func (f *File) pastedFault(src []byte) (found bool) {
	at := &Node{Column: 1}
	for line := range bytes.Lines(src) {
		at.Line++
		switch code := bytes.TrimLeft(line, " \t"); {
		case bytes.HasPrefix(line, []byte("```")):
			f.Fail(at, "this is a Markdown fence", "remove it, and the one that closes it")
		case bytes.HasPrefix(code, []byte("//")) && bytes.HasPrefix(bytes.TrimSpace(src), []byte("{")):
			f.Fail(at, "JSON has no comments", "remove this line")
		case bytes.HasPrefix(code, []byte("\u00a0")), bytes.Contains(line, []byte(":\u00a0")):
			f.Fail(at, "this line has a no-break space, which YAML takes for a letter", "type an ordinary space in its place")
		default:
			continue
		}
		return true
	}
	return false
}

// firstFaultyLine finds the line that breaks a block, where the parser names the
// one before the block's start. A file too long to parse many times keeps that line.
func firstFaultyLine(src []byte, fault error, reported int) int {
	const longest = 64 << 10
	if len(src) > longest {
		return reported + 1
	}
	lines := bytes.SplitAfter(src, []byte("\n"))
	return min(1+sort.Search(len(lines), func(i int) bool {
		err := yaml.Unmarshal(bytes.Join(lines[:i+1], nil), new(Node))
		return err != nil && err.Error() == fault.Error()
	}), len(lines))
}
