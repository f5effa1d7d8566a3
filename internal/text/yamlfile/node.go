package yamlfile

import (
	"iter"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Node is a mapping, a list or a scalar. The functions here accept nil for a
// node that is absent, so that look-ups can be chained.
type Node = yaml.Node

// IsMap says that n holds keys and values.
func IsMap(n *Node) bool { return n != nil && n.Kind == yaml.MappingNode }

// IsList says that n is a list.
func IsList(n *Node) bool { return n != nil && n.Kind == yaml.SequenceNode }

// IsScalar says that n is a single value, which may be null.
func IsScalar(n *Node) bool { return n != nil && n.Kind == yaml.ScalarNode }

// IsNull says that n is absent, empty or null.
func IsNull(n *Node) bool { return n == nil || IsScalar(n) && n.ShortTag() == "!!null" }

// Pairs yields a mapping's keys and values in the order written.
func Pairs(n *Node) iter.Seq2[*Node, *Node] {
	return func(yield func(key, value *Node) bool) {
		for i := 0; IsMap(n) && i+1 < len(n.Content); i += 2 {
			if !yield(n.Content[i], n.Content[i+1]) {
				return
			}
		}
	}
}

// Items returns a list's items. Any other value counts as a list of one.
func Items(n *Node) []*Node {
	switch {
	case IsNull(n):
		return nil
	case IsList(n):
		return n.Content
	}
	return []*Node{n}
}

// Get follows keys down from n, preferring an exact match to one that Fold finds.
func Get(n *Node, keys ...string) *Node {
	for _, key := range keys {
		i := Index(n, key)
		if i < 0 {
			return nil
		}
		n = n.Content[i+1]
	}
	return n
}

// Index returns the place of a key in a mapping's Content, or -1.
func Index(n *Node, key string) int {
	if !IsMap(n) {
		return -1
	}
	for i := 0; i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return i
		}
	}
	key = Fold(key)
	for i := 0; i+1 < len(n.Content); i += 2 {
		if Fold(n.Content[i].Value) == key {
			return i
		}
	}
	return -1
}

// String returns a scalar's text without surrounding space, or else "".
func String(n *Node) string {
	if !IsScalar(n) || IsNull(n) {
		return ""
	}
	return strings.TrimSpace(n.Value)
}

// NewString returns a node that stays text whatever it looks like.
func NewString(text string) *Node { return &Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text} }

// NewMap returns a mapping of alternating keys and values.
func NewMap(content ...*Node) *Node { return &Node{Kind: yaml.MappingNode, Content: content} }

// NewList returns a list.
func NewList(items ...*Node) *Node { return &Node{Kind: yaml.SequenceNode, Content: items} }

// Plain returns n as JSON would decode it: nil, bool, float64, string, []any or map[string]any.
func Plain(n *Node) any {
	switch {
	case IsNull(n):
		return nil
	case IsMap(n):
		m := make(map[string]any, len(n.Content)/2)
		for key, value := range Pairs(n) {
			m[key.Value] = Plain(value)
		}
		return m
	case IsList(n):
		list := make([]any, len(n.Content))
		for i, item := range n.Content {
			list[i] = Plain(item)
		}
		return list
	}
	switch n.ShortTag() {
	case "!!bool":
		return strings.EqualFold(n.Value, "true")
	case "!!int", "!!float":
		// A leading zero marks a code, such as an account number, not an octal number.
		code := len(n.Value) > 1 && n.Value[0] == '0' && n.Value[1] >= '0' && n.Value[1] <= '9'
		if v, ok := ParseNumber(n.Value); ok && !code {
			return v
		}
	}
	return n.Value
}

// Fold returns a key as it is compared: in lower case, with _ for inner spaces.
func Fold(key string) string {
	return strings.Join(strings.Fields(strings.ToLower(key)), "_")
}

// Quote shows a piece of input in a message, escaped and kept short.
func Quote(text string) string {
	const longest = 60
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strconv.Quote(text)
}

// ParseBool reads true, yes or on, and false, no or off.
func ParseBool(text string) (value, ok bool) {
	switch Fold(text) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}
