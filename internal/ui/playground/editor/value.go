package editor

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// quote writes text as a YAML string, in quotes unless it is plainly a word or a phrase.
func quote(text string) string {
	plain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ._-/", r)
	}
	_, isBool := yamlfile.ParseBool(text)
	if strings.IndexFunc(text, unicode.IsLetter) == 0 && !isBool && !strings.EqualFold(text, "null") &&
		!strings.ContainsFunc(text, func(r rune) bool { return !plain(r) }) {
		return text
	}
	return strconv.Quote(text) // Go's escapes are all YAML's too
}

// display writes a value on one line, as it is typed into a field.
func display(n *yamlfile.Node) string {
	if n == nil || yamlfile.IsScalar(n) {
		return strings.Join(strings.FieldsFunc(yamlfile.String(n), func(r rune) bool { return r == '\n' }), " ")
	}
	return flow(n)
}

func flow(n *yamlfile.Node) string {
	var parts []string
	switch {
	case yamlfile.IsMap(n):
		for key, value := range yamlfile.Pairs(n) {
			parts = append(parts, flow(key)+": "+flow(value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case yamlfile.IsList(n):
		for _, item := range n.Content {
			parts = append(parts, flow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case yamlfile.IsNull(n):
		return "null"
	case n.ShortTag() != "!!str" || n.Style == 0 && !strings.ContainsAny(n.Value, ",[]{}:#\n"):
		return n.Value
	}
	return quote(n.Value)
}

// Unset is the side of a Difference that leaves the setting out.
const Unset = "unset"

// Difference is a setting that two texts of a scenario disagree on.
type Difference struct{ Path, Before, After string }

// Differences lists what changed from one text to another, apart from the words about it.
func Differences(before, after string) []Difference {
	var all []Difference
	index := map[string]int{}
	at := func(path string) *Difference {
		if _, ok := index[path]; !ok {
			index[path], all = len(all), append(all, Difference{path, Unset, Unset})
		}
		return &all[index[path]]
	}
	leaves(tree([]byte(before)), "", func(path, value string) { at(path).Before = value })
	leaves(tree([]byte(after)), "", func(path, value string) { at(path).After = value })
	return slices.DeleteFunc(all, func(d Difference) bool { return d.Before == d.After })
}

func leaves(n *yamlfile.Node, path string, visit func(path, value string)) {
	for key, value := range yamlfile.Pairs(n) {
		switch inner := path + yamlfile.Fold(key.Value); {
		case inner == "title" || inner == "description" || inner == "expect":
		case inner == "events":
			for i, item := range yamlfile.Items(value) {
				visit(itemPath(inner, i), display(item))
			}
		case inner == "topics" || inner == "producers" || inner == "groups":
			for i, item := range yamlfile.Items(value) {
				if name := nameOf(item); name != "" {
					leaves(item, inner+"."+name+".", visit)
				} else {
					leaves(item, itemPath(inner, i)+".", visit)
				}
			}
		case yamlfile.IsMap(value):
			leaves(value, inner+".", visit)
		default:
			visit(inner, display(value))
		}
	}
}
