package filter

import (
	"encoding/json"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

const maxDepth = 100

// object is a JSON object in the order written, repeated keys included: in an
// AWS pattern the last mention of a field wins, even from inside an $or.
type object []member

type member struct {
	key   string
	value any // nil, bool, float64, string, []any or object
}

// jsonText returns a filter as JSON, whether it came as text or decoded.
func jsonText(source any) (string, error) {
	if s, ok := source.(string); ok {
		return tidy(s), nil
	}
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false) // "<" must count as one character towards a limit
	if err := encoder.Encode(source); err != nil {
		return "", diag.Errorf("the filter cannot be written as JSON (%v)", err).WithRemedy("use only strings, numbers, lists and maps")
	}
	return tidy(b.String()), nil
}

// readObject checks that text is one JSON object, and decodes it as a map.
func readObject(text, example string) (map[string]any, error) {
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		return nil, diag.Errorf("the filter is not valid JSON (%v)", err).WithRemedy("write an object such as %s", example)
	}
	fields, ok := value.(map[string]any)
	if !ok {
		return nil, diag.Errorf("the filter is not a JSON object").WithRemedy("write one such as %s", example)
	}
	return fields, nil
}

// readOrdered is readObject with the order of keys kept.
func readOrdered(text, example string) (object, error) {
	if _, err := readObject(text, example); err != nil {
		return nil, err
	}
	value, err := readValue(json.NewDecoder(strings.NewReader(text)), 0)
	fields, _ := value.(object)
	return fields, err
}

func readValue(d *json.Decoder, depth int) (any, error) {
	if depth > maxDepth {
		return nil, diag.Errorf("the filter is nested more than 100 deep").WithRemedy("flatten it")
	}
	token, err := d.Token()
	opener, nested := token.(json.Delim)
	if !nested {
		return token, err
	}
	fields, list := object{}, []any{}
	for d.More() {
		var key json.Token
		if opener == '{' {
			if key, err = d.Token(); err != nil {
				return nil, err
			}
		}
		value, err := readValue(d, depth+1)
		if err != nil {
			return nil, err
		}
		if name, ok := key.(string); ok {
			fields = append(fields, member{name, value})
		} else {
			list = append(list, value)
		}
	}
	if _, err := d.Token(); err != nil || opener == '{' {
		return fields, err
	}
	return list, nil
}
