// Package yamlfile reads YAML and JSON strictly. Every fault is a diag.Problem
// at its line, and as many as can be found are reported at once.
//
// Parse gives a tree with aliases and merge keys expanded, within Limits.
// Decode fills a struct from it: an unknown key is an error that suggests the
// nearest, while letter case, stray spaces and the encoding make no difference.
package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Limits bounds what a file may cost to read.
type Limits struct {
	Bytes int
	// Values counts keys and values, with aliases expanded.
	Values int
}

// The limits on a file that people write.
const (
	MaxBytes  = 2 << 20
	MaxValues = 500_000
	MaxDepth  = 100
)

// Ordinary suits scenarios, broker data and front matter.
var Ordinary = Limits{Bytes: MaxBytes, Values: MaxValues}

// maxProblems keeps a file that is wrong throughout from flooding the terminal.
const maxProblems = 50

// File is a parsed document and the problems found in it so far.
type File struct {
	// Root is nil if the document is empty.
	Root     *Node
	Problems diag.List

	start   diag.Pos
	grafted map[*Node]diag.Pos
}

// Parse reads one document. start names the file and the line on which src begins.
func Parse(start diag.Pos, src []byte, limits Limits) (*File, error) {
	f := &File{start: start}
	if len(src) > limits.Bytes {
		f.refuse(nil, fmt.Sprintf("the file is larger than the limit of %d MiB", limits.Bytes>>20),
			"check that it is the right file, or split it")
		return nil, f.Problems
	}
	src, err := Text(start.File, src)
	if err != nil {
		return nil, err
	}
	var root *Node
	switch {
	case looksLikeJSON(src) && json.Valid(src):
		r := jsonReader{cursor: cursor{src: src}, budget: limits.Values}
		if root = r.value(); r.budget < 0 {
			f.tooMany(nil, limits.Values)
		}
	case separators(src) > limits.Values:
		f.tooMany(nil, limits.Values)
	default:
		root = f.readYAML(src)
	}
	if root != nil && len(f.Problems) == 0 && f.fits(root, limits) {
		f.Root = f.expand(root, false)
	}
	return f, f.Err()
}

// separators counts about one for each value, so that too many are refused without the cost of parsing them.
func separators(src []byte) (n int) {
	for _, mark := range []string{",", ": ", "- "} {
		n += bytes.Count(src, []byte(mark))
	}
	return n
}

func (f *File) readYAML(src []byte) *Node {
	decoder := yaml.NewDecoder(bytes.NewReader(src))
	var root *Node
	for {
		var doc Node
		err := decoder.Decode(&doc)
		switch {
		case errors.Is(err, io.EOF):
			return root
		case err != nil && f.pastedFault(src):
			return nil
		case err != nil && looksLikeJSON(src):
			f.jsonFault(src)
			return nil
		case err != nil:
			f.yamlFault(err, src)
			return nil
		case len(doc.Content) == 0 || IsNull(doc.Content[0]):
		case root != nil:
			f.Fail(&doc, "a second document starts here", "keep one document in a file")
			return nil
		default:
			root = doc.Content[0]
			root.HeadComment = strings.TrimSpace(doc.HeadComment + "\n" + root.HeadComment)
			root.FootComment = strings.TrimSpace(root.FootComment + "\n" + doc.FootComment)
		}
	}
}

// refuse records that the file is past one of its limits.
func (f *File) refuse(n *Node, what, remedy string) {
	if p := (diag.Problem{Pos: f.Pos(n), What: what, Remedy: remedy, TooLarge: true}); !slices.Contains(f.Problems, p) {
		f.Problems = append(f.Problems, p)
	}
}

func (f *File) tooDeep(n *Node) {
	f.refuse(n, fmt.Sprintf("nesting goes deeper than the limit of %d levels", MaxDepth), "flatten it")
}

func (f *File) tooMany(n *Node, limit int) {
	f.refuse(n, fmt.Sprintf("the file passes the limit of %d values, aliases expanded", limit), "use fewer aliases, or split it")
}

// Pos returns where n is written; for nil, the start of the document.
func (f *File) Pos(n *Node) diag.Pos {
	if pos, ok := f.grafted[n]; ok {
		return pos
	}
	pos := diag.Pos{File: f.start.File, Line: max(f.start.Line, 1), Column: 1}
	if n != nil && n.Line > 0 {
		pos.Line += n.Line - 1
		pos.Column = n.Column
	}
	return pos
}

// Graft records that n and all below it come from elsewhere, such as a flag.
func (f *File) Graft(n *Node, from diag.Pos) *Node {
	if f.grafted == nil {
		f.grafted = map[*Node]diag.Pos{}
	}
	f.grafted[n] = from
	for _, child := range n.Content {
		f.Graft(child, from)
	}
	return n
}

// Fail records a problem at n.
func (f *File) Fail(n *Node, what, remedy string) {
	f.FailAt(f.Pos(n), what, remedy)
}

// FailAt records a problem, once, however many aliases lead to it.
func (f *File) FailAt(pos diag.Pos, what, remedy string) {
	p := diag.Problem{Pos: pos, What: what, Remedy: remedy}
	if !f.Full() && !slices.Contains(f.Problems, p) {
		f.Problems = append(f.Problems, p)
	}
}

// Full says that no more problems are recorded, so looking for them is wasted.
func (f *File) Full() bool { return len(f.Problems) >= maxProblems }

// Err returns the problems in the order of their lines, or nil.
func (f *File) Err() error {
	slices.SortStableFunc(f.Problems, func(a, b diag.Problem) int { return a.Line - b.Line })
	return f.Problems.Err()
}
