package scenario

import (
	"reflect"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Field describes one key. The schema, the reference and the playground's forms are made from these.
type Field struct {
	// Section is scenario, cluster, topic, producer, transaction, group, binding, autoscale, retry, handler or event.
	Section string `json:"section"`
	Key     string `json:"key"`
	// Type is text, choice, integer, number, bool, duration, count, size, rate,
	// traffic, portion, share, keys, time, dead_letter, expect, map, counts, any, or a section's name.
	Type string `json:"type"`
	// List says that the key takes a list of Type, or one alone.
	List    bool     `json:"list,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
	// Default is what holds on every broker. If empty, the broker decides or nothing is set.
	Default string `json:"default,omitempty"`
	// Doc is a sentence or two, and may hold `code` spans.
	Doc string `json:"doc"`
}

var sections = []struct {
	name string
	typ  reflect.Type
}{
	{"scenario", reflect.TypeFor[Scenario]()},
	{"cluster", reflect.TypeFor[Cluster]()},
	{"topic", reflect.TypeFor[Topic]()},
	{"producer", reflect.TypeFor[Producer]()},
	{"transaction", reflect.TypeFor[Transaction]()},
	{"group", reflect.TypeFor[Group]()},
	{"binding", reflect.TypeFor[Binding]()},
	{"autoscale", reflect.TypeFor[Autoscale]()},
	{"retry", reflect.TypeFor[Retry]()},
	{"handler", reflect.TypeFor[Handler]()},
	{"event", reflect.TypeFor[Event]()},
	{"prices", reflect.TypeFor[Prices]()},
}

var typeNames = map[reflect.Type]string{
	reflect.TypeFor[string]():         "text",
	reflect.TypeFor[int]():            "integer",
	reflect.TypeFor[uint64]():         "integer",
	reflect.TypeFor[float64]():        "number",
	reflect.TypeFor[bool]():           "bool",
	reflect.TypeFor[Duration]():       "duration",
	reflect.TypeFor[Count]():          "count",
	reflect.TypeFor[Size]():           "size",
	reflect.TypeFor[Rate]():           "rate",
	reflect.TypeFor[Traffic]():        "traffic",
	reflect.TypeFor[Portion]():        "portion",
	reflect.TypeFor[Share]():          "share",
	reflect.TypeFor[Keys]():           "keys",
	reflect.TypeFor[HandlerTime]():    "time",
	reflect.TypeFor[DeadLetter]():     "dead_letter",
	reflect.TypeFor[Expects]():        "expect",
	reflect.TypeFor[Native]():         "map",
	reflect.TypeFor[map[string]any](): "map",
	reflect.TypeFor[map[int]int]():    "counts",
	reflect.TypeFor[any]():            "any",
}

// Fields lists every key of the format, section by section.
func Fields() []Field {
	var all []Field
	for _, section := range sections {
		for _, f := range yamlfile.Fields(writtenAs(section.typ)) {
			note := notes[section.name+"."+f.Key]
			field := Field{Section: section.name, Key: f.Key, Choices: f.Choices(), Default: note[0], Doc: note[1]}
			field.Min, field.Max = f.Range()
			if field.Type, field.List = typeName(f.Type); field.Choices != nil {
				field.Type = "choice"
			}
			all = append(all, field)
		}
	}
	return all
}

func typeName(t reflect.Type) (name string, list bool) {
	if name, ok := typeNames[t]; ok {
		return name, false
	}
	for _, section := range sections {
		if section.typ == t {
			return section.name, false
		}
	}
	name, _ = typeName(t.Elem())
	return name, t.Kind() == reflect.Slice
}
