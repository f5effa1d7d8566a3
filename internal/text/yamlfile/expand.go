package yamlfile

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// extent is what a tree comes to with its aliases expanded.
type extent struct{ values, text, depth int }

// fits measures a tree without expanding it, and reports the first limit that it passes.
func (f *File) fits(root *Node, limits Limits) bool {
	anchored := map[*Node]extent{}
	var measure func(n *Node, depth int) extent
	measure = func(n *Node, depth int) extent {
		at := n
		if n.Kind == yaml.AliasNode {
			n = n.Alias
		}
		size, known := anchored[n]
		if !known && depth <= MaxDepth { // an alias to its own parent ends at that depth too
			size = extent{values: 1, text: len(n.Value)}
			for i := 0; i < len(n.Content) && len(f.Problems) == 0; i++ {
				child := measure(n.Content[i], depth+1)
				size = extent{size.values + child.values, size.text + child.text, max(size.depth, child.depth+1)}
				f.checkExtent(n.Content[i], size, 0, limits)
			}
			if n.Anchor != "" {
				anchored[n] = size
			}
		}
		f.checkExtent(at, size, depth, limits)
		return size
	}
	measure(root, 0)
	return len(f.Problems) == 0
}

func (f *File) checkExtent(at *Node, size extent, depth int, limits Limits) {
	switch {
	case len(f.Problems) > 0:
	case depth+size.depth > MaxDepth:
		f.tooDeep(at)
	case size.values > limits.Values:
		f.tooMany(at, limits.Values)
	case size.text > 4*limits.Bytes:
		f.refuse(at, fmt.Sprintf("aliases expand past the limit of %d MiB", 4*limits.Bytes>>20), "use fewer aliases")
	}
}

// expand replaces aliases and merge keys by copies, and finds repeated keys.
func (f *File) expand(n *Node, aliased bool) *Node {
	if n.Kind == yaml.AliasNode {
		return f.expand(n.Alias, true)
	}
	if aliased {
		clone := *n
		clone.Content = append([]*Node(nil), n.Content...)
		n = &clone
	}
	n.Anchor = ""
	for i, child := range n.Content {
		n.Content[i] = f.expand(child, aliased)
	}
	if IsMap(n) {
		f.merge(n)
	}
	return n
}

func (f *File) merge(n *Node) {
	var own, bases []*Node
	seen := map[string]*Node{}
	for key, value := range Pairs(n) {
		switch first := seen[key.Value]; {
		case key.Tag == "!!merge" && IsList(value):
			bases = append(bases, value.Content...)
		case key.Tag == "!!merge":
			bases = append(bases, value)
		case !IsScalar(key):
			f.Fail(key, "a key must be plain text", "put quotes round a value that starts with { or [")
		case first != nil:
			f.Repeated(key, first)
		default:
			seen[key.Value] = key
			own = append(own, key, value)
		}
	}
	for _, base := range bases {
		if !IsMap(base) {
			f.Fail(base, "<< merges only keys and values", "point it at a mapping")
		}
		for key, value := range Pairs(base) {
			if seen[key.Value] == nil {
				seen[key.Value] = key
				own = append(own, key, value)
			}
		}
	}
	n.Content = own
}

// Repeated reports a key that means the same as an earlier one.
func (f *File) Repeated(key, first *Node) {
	f.Fail(key, fmt.Sprintf("%s is already set on line %d", Quote(key.Value), f.Pos(first).Line), "keep one of the two")
}
