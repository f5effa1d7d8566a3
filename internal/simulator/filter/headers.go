package filter

import (
	"maps"
	"reflect"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Headers is a binding of a RabbitMQ headers exchange: its arguments, as a
// JSON object. A null value asks only that the header be present.
func Headers(source any) (Filter, error) {
	text, err := jsonText(source)
	if err != nil {
		return nil, err
	}
	want, err := readObject(text, `{"x-match": "all", "region": "eu"}`)
	if err != nil {
		return nil, err
	}
	mode, given := want["x-match"]
	delete(want, "x-match")
	if !given {
		mode = "all"
	}
	switch mode {
	case "all", "any":
		maps.DeleteFunc(want, func(name string, _ any) bool { return strings.HasPrefix(name, "x-") })
	case "all-with-x", "any-with-x":
	default:
		return nil, diag.Errorf("x-match has an unknown value").WithRemedy("use all, any, all-with-x or any-with-x")
	}
	needed := len(want)
	if mode == "any" || mode == "any-with-x" {
		needed = 1
	}
	return func(m Message) bool {
		matched := 0
		for name, value := range want {
			if have, ok := m.Headers[name]; ok && (value == nil || reflect.DeepEqual(value, have)) {
				matched++
			}
		}
		return matched >= needed
	}, nil
}
