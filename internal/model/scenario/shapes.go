package scenario

import (
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// This file reads the values that can be written in more than one shape.

// UnmarshalNode reads a producer, which sends one message unless told otherwise.
func (p *Producer) UnmarshalNode(f *yamlfile.File, n *yamlfile.Node) {
	type plain Producer
	f.Decode(n, "a producer", (*plain)(p))
	p.counted = !yamlfile.IsNull(yamlfile.Get(n, "count"))
}

// UnmarshalNode reads a topic, or just its name.
func (t *Topic) UnmarshalNode(f *yamlfile.File, n *yamlfile.Node) {
	type plain Topic
	if yamlfile.IsScalar(n) {
		t.Name = yamlfile.String(n)
		return
	}
	f.Decode(n, "a topic", (*plain)(t))
}

// UnmarshalNode reads a group.
func (g *Group) UnmarshalNode(f *yamlfile.File, n *yamlfile.Node) {
	type plain Group
	priorities := yamlfile.Get(n, "priorities")
	if on, ok := yamlfile.ParseBool(yamlfile.String(priorities)); ok {
		priorities.Value = "0"
		if on {
			priorities.Value = "255"
		}
	}
	f.Decode(n, "a group", (*plain)(g))
}

type keysForm struct {
	Count int     `yaml:"count" range:"1..10_000_000"`
	Skew  float64 `yaml:"skew" range:"0..10"`
}

// UnmarshalNode reads a list of keys or {count, skew}.
func (k *Keys) UnmarshalNode(f *yamlfile.File, n *yamlfile.Node) {
	before := len(f.Problems)
	switch {
	case yamlfile.IsMap(n):
		var form keysForm
		f.Decode(n, "keys", &form)
		k.Count, k.Skew = form.Count, form.Skew
	case n.ShortTag() == "!!int":
		number := yamlfile.String(n)
		f.Fail(n, "keys: "+number+" could be a key or a number of keys", "write ["+number+"] or {count: "+number+"}")
	default:
		f.Decode(n, "keys", &k.List)
	}
	if k.Count == 0 && len(k.List) == 0 && len(f.Problems) == before {
		f.Fail(n, "keys names no key", "write a list such as [alice, bob], or {count: 100}")
	}
}

// UnmarshalText reads true, false or a topic's name.
func (d *DeadLetter) UnmarshalText(text []byte) error {
	name := strings.TrimSpace(string(text))
	if on, ok := yamlfile.ParseBool(name); ok {
		*d = DeadLetter{Enabled: on}
		return nil
	}
	if name == "" {
		return fault(name, "names no topic", "write true, false or a topic's name")
	}
	*d = DeadLetter{Enabled: true, Topic: name}
	return nil
}

type timeForm struct {
	Exponential *Duration  `yaml:"exponential"`
	Uniform     []Duration `yaml:"uniform"`
	P50         *Duration  `yaml:"p50"`
	P99         *Duration  `yaml:"p99"`
}

// UnmarshalNode reads a duration, a list of them or a distribution.
func (h *HandlerTime) UnmarshalNode(f *yamlfile.File, n *yamlfile.Node) {
	before := len(f.Problems)
	var values []Duration
	if yamlfile.IsMap(n) {
		var form timeForm
		f.Decode(n, "time", &form)
		h.Shape, values = form.shape()
	} else {
		h.Shape = "list"
		f.Decode(n, "time", &values)
	}
	for _, v := range values {
		if v == Forever {
			f.Fail(n, "a handler's time cannot be unlimited", "write a long time, or use a stall event")
		}
		h.Values = append(h.Values, time.Duration(v))
	}
	switch {
	case len(f.Problems) > before:
	case len(values) == 0:
		f.Fail(n, "time has none of the known shapes",
			"write 50ms, [1s, 2s], {exponential: 1s}, {uniform: [1s, 2s]} or {p50: 1s, p99: 5s}")
	case h.Shape == "uniform" && values[0] > values[1]:
		f.Fail(n, "uniform starts above its end", "write the shorter time first")
	case h.Shape == "lognormal" && (values[0] == 0 || values[0] > values[1]):
		f.Fail(n, "p50 must be above 0 and no more than p99", "write it like {p50: 1s, p99: 5s}")
	}
}

// String words the time for a reader.
func (h HandlerTime) String() string {
	texts := make([]string, len(h.Values))
	for i, v := range h.Values {
		texts[i] = Duration(v).String()
	}
	switch {
	case len(texts) == 0:
		return "no time"
	case h.Shape == "exponential":
		return texts[0] + " on average (exponential)"
	case h.Shape == "uniform":
		return "from " + texts[0] + " to " + texts[1]
	case h.Shape == "lognormal":
		return texts[0] + " at p50 and " + texts[1] + " at p99"
	case len(texts) > 1:
		return strings.Join(texts, ", ") + " in turn"
	}
	return texts[0]
}

func (t timeForm) shape() (string, []Duration) {
	percentiles := t.P50 != nil || t.P99 != nil
	switch {
	case t.Exponential != nil && t.Uniform == nil && !percentiles:
		return "exponential", []Duration{*t.Exponential}
	case len(t.Uniform) == 2 && t.Exponential == nil && !percentiles:
		return "uniform", t.Uniform
	case t.P50 != nil && t.P99 != nil && t.Exponential == nil && t.Uniform == nil:
		return "lognormal", []Duration{*t.P50, *t.P99}
	}
	return "", nil
}

// UnmarshalNode reads metrics and their tests. Nested keys join with dots, and
// a list is several tests of one metric.
func (e *Expects) UnmarshalNode(f *yamlfile.File, n *yamlfile.Node) {
	if !yamlfile.IsMap(n) {
		f.Fail(n, "expect must hold metrics and tests", `write it like {billing.duplicates: "> 0"}`)
	}
	e.read(f, "", n)
}

func (e *Expects) read(f *yamlfile.File, prefix string, n *yamlfile.Node) {
	for key, value := range yamlfile.Pairs(n) {
		metric := prefix + strings.TrimSpace(key.Value)
		if yamlfile.IsMap(value) {
			e.read(f, metric+".", value)
			continue
		}
		tests := yamlfile.Items(value)
		if len(tests) == 0 {
			tests = []*yamlfile.Node{value}
		}
		for _, test := range tests {
			before := len(f.Problems)
			var text string
			f.Decode(test, metric, &text)
			op, operand := cutComparison(text)
			if operand == "" && len(f.Problems) == before {
				f.Fail(key, yamlfile.Quote(metric)+" has no test", `write a number, or a comparison in quotes such as "> 0"`)
			}
			*e = append(*e, Expect{Figure: metric, Op: op, Value: operand, Pos: f.Pos(key)})
		}
	}
}

func cutComparison(text string) (op, operand string) {
	spellings := [][2]string{
		{"==", "=="}, {"!=", "!="}, {"<=", "<="}, {">=", ">="}, {"<", "<"}, {">", ">"},
		{"=", "=="}, {"≠", "!="}, {"≤", "<="}, {"≥", ">="},
	}
	for _, s := range spellings {
		if rest, ok := strings.CutPrefix(text, s[0]); ok {
			return s[1], strings.TrimSpace(rest)
		}
	}
	return "==", text
}
