package topology

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// HasAny reports whether a mapping has at least one of the keys.
func HasAny(n *node, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return yamlfile.Get(n, key) != nil })
}

// First returns the first item of a list, or nil.
func First(n *node) *node {
	if items := yamlfile.Items(n); len(items) > 0 {
		return items[0]
	}
	return nil
}

// Texts returns the items of some lists that are text and not empty.
func Texts(nodes ...*node) []string {
	var all []string
	for _, n := range nodes {
		for _, item := range yamlfile.Items(n) {
			if s := yamlfile.String(item); s != "" {
				all = append(all, s)
			}
		}
	}
	return all
}

// SortedKeys returns the keys of a map in order.
func SortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// Add appends a pair to a mapping, and returns its key.
func Add(mapping *node, key string, value *node) *node {
	mapping.Content = append(mapping.Content, Text(key), value)
	return mapping.Content[len(mapping.Content)-2]
}

// Word is a value of our own making, such as a number or a duration.
func Word(value string) *node { return &node{Kind: yaml.ScalarNode, Value: value} }

// Text is a value from the file, which stays text whatever it looks like.
func Text(value string) *node {
	n := yamlfile.NewString(withoutCredentials(value))
	if strings.ContainsAny(value, "\n") || value == "<<" {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func flow(n *node) *node {
	n.Style = yaml.FlowStyle
	return n
}

// Data writes what JSON can hold on one line.
func Data(value any) *node {
	switch v := value.(type) {
	case string:
		return Text(v)
	case []any:
		list := yamlfile.NewList()
		for _, item := range v {
			list.Content = append(list.Content, Data(item))
		}
		return flow(list)
	case map[string]any:
		mapping := yamlfile.NewMap()
		for _, key := range SortedKeys(v) {
			Add(mapping, key, Data(v[key]))
		}
		return flow(mapping)
	}
	encoded, _ := json.Marshal(value) // null, a bool or a finite number
	return Word(string(encoded))
}

// Placeholder is the text that stands for a reference, or for a value that only deployment can tell.
func Placeholder(what string) string { return "${" + what + "}" }

// IsUnknown reports whether a value is, or contains, a placeholder.
func IsUnknown(n *node) bool { return yamlfile.IsScalar(n) && strings.Contains(n.Value, "${") }

// Unknown returns a value that is a placeholder.
func Unknown(what string) *node { return yamlfile.NewString(Placeholder(what)) }
