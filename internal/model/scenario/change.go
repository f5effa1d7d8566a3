package scenario

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Change gives one key of a scenario a new value.
type Change struct {
	// Path names the key as --set does, such as groups.billing.workers.
	Path string
	// Value is nil to remove the key. Otherwise it is a bool, a number, a string, a
	// time.Duration, a unit of this package, a slice or map[string]any of those, or YAML.
	Value any
}

// YAML is a value as a person typed it.
type YAML string

// String writes the change as PATH=VALUE, which --set reads.
func (c Change) String() string { return c.Path + "=" + c.Text() }

// Text writes the value as YAML on one line.
func (c Change) Text() string {
	switch v := c.Value.(type) {
	case nil:
		return "null"
	case time.Duration:
		return Duration(v).String()
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case string:
		if _, isBool := yamlfile.ParseBool(v); isBool || strings.EqualFold(v, "null") || !isWord(v) {
			return strconv.Quote(v)
		}
	case map[string]any:
		var pairs []string
		for _, key := range slices.Sorted(maps.Keys(v)) {
			pairs = append(pairs, Change{Value: key}.Text()+": "+Change{Value: v[key]}.Text())
		}
		return "{" + strings.Join(pairs, ", ") + "}"
	}
	if list := reflect.ValueOf(c.Value); list.Kind() == reflect.Slice {
		items := make([]string, list.Len())
		for i := range items {
			items[i] = Change{Value: list.Index(i).Interface()}.Text()
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return fmt.Sprint(c.Value)
}

// isWord is true of text that both YAML and a shell read as it stands.
func isWord(text string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	text = strings.ToLower(text)
	_, err := ParseDuration(text)
	return err == nil && strings.Trim(text, "0123456789") != "" || strings.IndexAny(text, letters) == 0 && strings.Trim(text, letters+"0123456789_-./") == ""
}

// Strings writes each change as PATH=VALUE.
func Strings(changes []Change) []string {
	var texts []string
	for _, c := range changes {
		texts = append(texts, c.String())
	}
	return texts
}

// node returns the value as the tree that the decoder checks. Only YAML needs the parser.
func (c Change) node() (*yamlfile.Node, error) {
	switch v := c.Value.(type) {
	case string:
		return yamlfile.NewString(v), nil
	case nil, bool, int, float64, time.Duration, fmt.Stringer:
		return &yamlfile.Node{Kind: yaml.ScalarNode, Value: c.Text()}, nil
	}
	e := edit{file: &yamlfile.File{}, pos: diag.Pos{File: ChangesFile}, path: c.Path, text: c.Text()}
	if e.text == "" {
		e.fail("the value is empty", "write null to remove the key")
		return nil, e.file.Err()
	}
	return e.value(), e.file.Err()
}
