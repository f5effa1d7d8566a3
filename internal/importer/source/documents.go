package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

var limits = yamlfile.Limits{Bytes: MaxFileBytes, Values: 2_000_000}

// Document is one YAML or JSON document of a file.
type Document struct {
	File *File
	Root *yamlfile.Node
}

type parsed struct {
	documents []Document
	err       error
}

// buildToken is a value such as @project.version@, which Maven replaces and YAML does not allow.
var buildToken = regexp.MustCompile(`(?m)(: +|- +)@([\w.-]+)@`)

// Documents returns the documents of a YAML or JSON file that are not empty. The error is a diag.List.
func (s *Set) Documents(f *File) ([]Document, error) {
	if f.documents == nil {
		f.documents = &parsed{}
		f.documents.documents, f.documents.err = s.parse(f)
	}
	return f.documents.documents, f.documents.err
}

func (s *Set) parse(f *File) (documents []Document, err error) {
	text, err := s.Text(f)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(text, '@') >= 0 && !json.Valid(text) {
		text = buildToken.ReplaceAll(text, []byte("$1$${$2}"))
	}
	line, budget := 1, limits
	for _, part := range split(joinJSON(text)) {
		file, err := yamlfile.Parse(diag.Pos{File: f.Name, Line: line}, part, budget)
		if err != nil {
			return nil, withoutValues(diag.From(err))
		}
		if file.Root != nil {
			budget.Values -= shift(file.Root, f.Line(line-1))
			documents = append(documents, Document{f, file.Root})
		}
		line += bytes.Count(part, []byte("\n"))
	}
	return documents, nil
}

// split cuts text before each line that starts a YAML document.
func split(text []byte) (parts [][]byte) {
	from, at := 0, 0
	for line := range bytes.Lines(text) {
		if rest, marks := bytes.CutPrefix(line, []byte("---")); marks && at > from && text[from] != '%' && (len(rest) == 0 || rest[0] <= ' ') {
			parts, from = append(parts, text[from:at]), at
		}
		at += len(line)
	}
	return append(parts, text[from:])
}

// shift moves a tree to its lines in the set, and returns how many nodes it has.
func shift(n *yamlfile.Node, lines int) int {
	count := 1
	n.Line += lines
	for _, child := range n.Content {
		count += shift(child, lines)
	}
	return count
}

// withoutValues removes the one piece of a file that the YAML parser quotes: an unquoted password
// that starts with * reads as the name of an anchor.
func withoutValues(problems diag.List) diag.List {
	for i, p := range problems {
		if before, _, quotes := strings.Cut(p.What, "unknown anchor"); quotes {
			problems[i].What = before + "unknown anchor"
		}
	}
	return problems
}

// joinJSON makes one list of JSON values that follow each other, as when the
// output of several commands is sent to one file. Lines keep their numbers.
func joinJSON(src []byte) []byte {
	if json.Valid(src) {
		return src
	}
	decoder := json.NewDecoder(bytes.NewReader(src))
	joined, from := []byte{'['}, 0
	for {
		var value json.RawMessage
		err := decoder.Decode(&value)
		switch {
		case errors.Is(err, io.EOF) && from > 0:
			return append(joined[:len(joined)-1], ']')
		case errors.Is(err, io.ErrUnexpectedEOF) && from > 0:
			return append(joined, src[from:]...) // so that the fault is found at the end
		case err != nil:
			return src
		}
		to := int(decoder.InputOffset())
		joined, from = append(append(joined, src[from:to]...), ','), to
	}
}
