package scenario

import (
	"encoding/json"
	"strings"
)

type object = map[string]any

// Schema returns a JSON Schema of the format, for editors. It asks for the usual
// spelling of keys and words, where Parse forgives letter case.
func Schema() []byte {
	definitions := valueSchemas()
	for _, f := range Fields() {
		if definitions[f.Section] == nil {
			definitions[f.Section] = mapping(object{})
		}
		definitions[f.Section]["properties"].(object)[f.Key] = f.schema()
	}
	definitions["group"]["required"] = []string{"name"}
	definitions["topic"]["type"] = []string{"object", "string"}
	root := definitions["scenario"]
	delete(definitions, "scenario")
	root["$schema"] = "http://json-schema.org/draft-07/schema#"
	root["title"] = "brokerlab scenario"
	root["definitions"] = definitions

	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(root) // maps, strings and finite numbers cannot fail
	return []byte(out.String())
}

func (f Field) schema() object {
	var s object
	switch f.Type {
	case "choice":
		s = object{"enum": f.Choices}
	case "integer", "number":
		s = object{"type": f.Type}
		if f.Min != nil {
			s["minimum"] = *f.Min
		}
		if f.Max != nil {
			s["maximum"] = *f.Max
		}
	case "bool":
		s = object{"type": "boolean"}
	case "map":
		s = object{"type": "object"}
	case "any":
		s = object{}
	default:
		// Draft 7 ignores what stands beside $ref, and the description must.
		s = object{"allOf": []object{ref(f.Type)}}
	}
	switch {
	case f.List:
		s = anyOf(listOf(s), s)
	case f.Key == "priorities":
		s = anyOf(s, object{"type": "boolean"})
	}
	s["description"] = f.Doc
	if f.Default != "" {
		s["description"] = f.Doc + " Default: " + f.Default + "."
	}
	return s
}

func valueSchemas() map[string]object {
	const (
		number   = `[0-9.][0-9.,_]*(e[-+]?[0-9]+)?`
		duration = `(` + number + ` *[A-Za-zµ]+ *)+`
	)
	whole := object{"type": "integer", "minimum": 0}
	unlimited := object{"enum": []string{"unlimited", "never", "forever"}}
	test := object{"type": []string{"number", "boolean", "string"}}
	return map[string]object{
		"text":        {"type": []string{"string", "number"}},
		"duration":    anyOf(pattern(duration, "30s", "1.5h"), object{"enum": []any{0, "0"}}, unlimited),
		"count":       anyOf(whole, unlimited),
		"size":        anyOf(whole, pattern(number+` *[A-Za-z]*`, "64KB", "1MiB")),
		"rate":        pattern(number+`[A-Za-z ]*(/| per ).+`, "10/s", "600/min"),
		"traffic":     anyOf(ref("rate"), object{"type": "object", "additionalProperties": anyOf(ref("rate"), object{"enum": []any{0}})}),
		"portion":     anyOf(whole, pattern(number+` *%`, "25%")),
		"share":       anyOf(object{"type": "number", "minimum": 0, "maximum": 1}, pattern(number+` *%`, "5%")),
		"dead_letter": {"type": []string{"boolean", "string"}},
		"counts":      {"type": "object", "additionalProperties": whole},
		"expect":      {"type": "object", "additionalProperties": anyOf(test, listOf(test), ref("expect"))},
		"keys":        anyOf(listOf(ref("text")), object{"type": "string"}, mapping(object{"count": whole, "skew": object{"type": "number"}})),
		"time": anyOf(ref("duration"), listOf(ref("duration")), mapping(object{
			"exponential": ref("duration"), "uniform": listOf(ref("duration")), "p50": ref("duration"), "p99": ref("duration"),
		})),
	}
}

func ref(name string) object         { return object{"$ref": "#/definitions/" + name} }
func anyOf(schemas ...object) object { return object{"anyOf": schemas} }
func listOf(item object) object      { return object{"type": "array", "items": item} }

func mapping(properties object) object {
	return object{"type": "object", "properties": properties, "additionalProperties": false}
}

func pattern(expression string, examples ...string) object {
	return object{"type": "string", "pattern": "^" + expression + "$", "examples": examples}
}
