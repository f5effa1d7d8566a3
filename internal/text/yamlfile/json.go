package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"
)

// jsonReader builds nodes from valid JSON. YAML parsers are slow on large JSON
// and reject some of it, such as surrogate pairs and long keys.
type jsonReader struct {
	cursor
	next   int
	budget int
}

func looksLikeJSON(src []byte) bool {
	src = bytes.TrimSpace(src)
	if len(src) == 0 || src[0] != '{' && src[0] != '[' {
		return false
	}
	src = bytes.TrimLeft(src, "{[ \t\n")
	return len(src) == 0 || strings.IndexByte(`"}]`, src[0]) >= 0
}

// value reads the next value, or returns nil at a closing bracket or past the budget.
func (r *jsonReader) value() *Node {
	for strings.IndexByte(" \t\n,:", r.src[r.next]) >= 0 {
		r.next++
	}
	start := r.next
	first := r.src[start]
	r.next++
	if first == '}' || first == ']' || r.budget < 0 {
		return nil
	}
	r.budget--
	n := &Node{Kind: yaml.ScalarNode}
	n.Line, n.Column = r.advance(start)
	switch first {
	case '{', '[':
		n.Kind = yaml.SequenceNode
		if first == '{' {
			n.Kind = yaml.MappingNode
		}
		for r.budget >= 0 {
			child := r.value()
			if child == nil {
				break
			}
			n.Content = append(n.Content, child)
		}
	case '"':
		n.Tag, n.Value = "!!str", r.text(start)
	default:
		for strings.IndexByte(" \t\n,]}", r.src[r.next]) < 0 {
			r.next++
		}
		n.Value = string(r.src[start:r.next])
	}
	return n
}

func (r *jsonReader) text(start int) string {
	escaped := false
	for ; r.src[r.next] != '"'; r.next++ {
		if r.src[r.next] == '\\' {
			escaped = true
			r.next++
		}
	}
	r.next++
	var s string
	if escaped && json.Unmarshal(r.src[start:r.next], &s) == nil {
		return s
	}
	return string(r.src[start+1 : r.next-1])
}

// jsonFault reports why src is not JSON.
func (f *File) jsonFault(src []byte) {
	var syntax *json.SyntaxError
	if !errors.As(json.Unmarshal(src, new(json.RawMessage)), &syntax) {
		return
	}
	at := cursor{src: src}
	var n Node
	n.Line, n.Column = at.advance(int(syntax.Offset) - 1)
	switch text := syntax.Error(); {
	case strings.Contains(text, "unexpected end"):
		f.Fail(&n, "the JSON stops before it is complete", "check that the file was not cut short")
	case strings.Contains(text, "max depth"):
		f.tooDeep(&n)
	default:
		f.Fail(&n, "this is not valid JSON: "+text, "check the commas, quotes and brackets here")
	}
}
