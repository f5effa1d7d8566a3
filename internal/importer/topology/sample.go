package topology

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// This file makes up a message that passes a filter. The filter itself has the last word.

// FilterBy gives a binding a filter in the broker's own language, and the first candidate that passes it.
func (t *Topology) FilterBy(b *Binding, f Field, source any, compile func(any) (filter.Filter, error), candidates ...filter.Message) {
	passes, err := compile(source)
	if err != nil {
		t.Note(f.Place, f.Name+" of "+f.Of+" is left out, as "+diag.From(err)[0].What, "check it with brokerlab match")
		return
	}
	b.Passes, b.Sample = passes, nil
	b.Native = Data(map[string]any{"filter": source})
	b.Native.Style = 0
	if i := slices.IndexFunc(candidates, passes); i >= 0 {
		b.Sample = &candidates[i]
	}
}

// SubjectFor fills in the wildcards of a pattern. many is its word for "any number".
func SubjectFor(pattern, many string) string {
	words := strings.Split(pattern, ".")
	for i, w := range words {
		if w == "*" || w == many {
			words[i] = "any"
		}
	}
	return strings.Join(words, ".")
}

// Meet returns a topic pattern that matches only what both do, or a if there is none.
func Meet(a, b string) string {
	const longest = 255 // of a routing key
	if len(a) > longest || len(b) > longest || !filter.Overlap(a, b) || b == "#" {
		return a
	} else if a == "#" {
		return b
	}
	join := func(words []string) string { return strings.Join(words, ".") }
	var both []string
	for x, y := strings.Split(a, "."), strings.Split(b, "."); len(x) > 0 && len(y) > 0; {
		switch {
		case x[0] == "#" && filter.Overlap(join(x[1:]), join(y)):
			x = x[1:]
		case y[0] == "#" && filter.Overlap(join(x), join(y[1:])):
			y = y[1:]
		case x[0] == "#":
			both, y = append(both, y[0]), y[1:]
		case y[0] == "#":
			both, x = append(both, x[0]), x[1:]
		case x[0] == "*":
			both, x, y = append(both, y[0]), x[1:], y[1:]
		default:
			both, x, y = append(both, x[0]), x[1:], y[1:]
		}
	}
	return join(both)
}

// HeadersFor returns headers that pass the arguments of a headers binding.
func HeadersFor(arguments map[string]any) map[string]any {
	headers := map[string]any{}
	for name, value := range arguments {
		if value == nil {
			value = "any"
		}
		if name != "x-match" {
			headers[name] = value
		}
	}
	return headers
}

// EventFor returns a document that passes an SNS or EventBridge pattern.
func EventFor(pattern map[string]any) map[string]any {
	event := map[string]any{}
	for _, key := range SortedKeys(pattern) {
		switch want := pattern[key].(type) {
		case map[string]any:
			overlay(event, map[string]any{key: EventFor(want)})
		case []any:
			if len(want) == 0 {
				continue
			}
			if first, isObject := want[0].(map[string]any); isObject && key == "$or" {
				overlay(event, EventFor(first))
			} else if value, present := valueFor(want[0]); present {
				event[key] = value
			}
		}
	}
	return event
}

func overlay(base, top map[string]any) {
	for key, value := range top {
		inner, isMap := base[key].(map[string]any)
		if more, alsoMap := value.(map[string]any); isMap && alsoMap {
			overlay(inner, more)
		} else {
			base[key] = value
		}
	}
}

// valueFor returns a value that passes one test of a pattern, unless the test asks for none.
func valueFor(test any) (value any, present bool) {
	operator, ok := test.(map[string]any)
	if !ok || len(operator) == 0 {
		return test, true
	}
	name := SortedKeys(operator)[0]
	operand := operator[name]
	if inner, ok := operand.(map[string]any); ok && inner["equals-ignore-case"] != nil {
		operand = inner["equals-ignore-case"]
	}
	s, _ := operand.(string)
	switch name {
	case "exists":
		return "any", operand != false
	case "prefix":
		return s + "any", true
	case "suffix":
		return "any" + s, true
	case "wildcard":
		return strings.NewReplacer(`\\`, `\`, `\*`, "*", "*", "any").Replace(s), true
	case "cidr":
		address, _, _ := strings.Cut(s, "/")
		return address, true
	case "numeric":
		terms, _ := operand.([]any)
		return numberFor(terms), true
	case "anything-but":
		return "~other~", true
	}
	return s, true
}

func numberFor(terms []any) float64 {
	if len(terms) < 2 {
		return 0
	}
	first, _ := terms[1].(float64)
	last, _ := terms[len(terms)-1].(float64)
	switch {
	case len(terms) > 2:
		return first/2 + last/2
	case terms[0] == ">":
		return first + 1
	case terms[0] == "<":
		return first - 1
	}
	return first
}

// AttributesFor returns messages of which one is likely to pass a Pub/Sub
// filter: one for each subset of the attributes that it mentions.
func AttributesFor(expression string) []filter.Message {
	const most = 10
	candidates := []filter.Message{{Headers: map[string]any{}}}
	parts := strings.Split(expression, "attributes")[1:]
	for _, part := range parts[:min(most, len(parts))] {
		name, rest := cutName(strings.TrimLeft(part, ".: "))
		value := "any"
		if rest = strings.TrimSpace(rest); strings.IndexAny(rest, "=!,") == 0 {
			value, _ = cutName(strings.TrimLeft(rest, "=!, "))
		}
		for _, c := range candidates {
			headers := maps.Clone(c.Headers)
			headers[name] = value
			candidates = append(candidates, filter.Message{Headers: headers})
		}
	}
	return candidates
}

// cutName reads a bare or quoted word.
func cutName(text string) (name, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil {
		name, _ = strconv.Unquote(quoted)
		return name, text[len(quoted):]
	}
	end := strings.IndexAny(text+" ", " =!,)")
	return text[:end], text[end:]
}
