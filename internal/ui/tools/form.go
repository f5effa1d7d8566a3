package tools

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// longestValue bounds a field, in bytes.
const longestValue = 64 << 10

// form hands a calculator its values, and notes each field and what is wrong with it.
type form struct {
	brokers *catalog.Catalog
	given   map[string]string
	fields  []*Field
	folding string
}

// ask describes a field. It holds first until the reader changes it.
type ask struct{ name, label, first, hint string }

// fold puts the fields that follow under a heading, out of sight at first.
func (f *form) fold(heading string) { f.folding = heading }

func (f *form) good() bool {
	return !slices.ContainsFunc(f.fields, func(field *Field) bool { return field.Error != "" })
}

func (f *form) field(a ask, s shape) *Field {
	value, changed := f.given[a.name]
	if !changed {
		value = a.first
	}
	field := &Field{Name: a.name, Value: value, label: a.label, hint: a.hint, shape: s, opens: f.folding}
	if len(value) > longestValue {
		field.Value, field.Error = "", "this is too long; keep it under 64 KiB"
	}
	f.fields, f.folding = append(f.fields, field), ""
	return field
}

// refuse records the first thing that is wrong with a field.
func (f *Field) refuse(why string) {
	if f.Error == "" {
		f.Error = why
	}
}

func (f *Field) check(err error) {
	if err != nil {
		problem := diag.From(err)[0]
		problem.Pos = diag.Pos{}
		f.refuse(problem.Error())
	}
}

func (f *form) number(a ask, least, most float64) float64 {
	return f.field(a, line).number(least, most)
}

func (f *Field) number(least, most float64) float64 {
	n, ok := yamlfile.ParseNumber(f.Value)
	if !ok || n < least || n > most {
		f.refuse("write a number from " + words.Round(least) + " to " + words.Round(most))
	}
	return n
}

func (f *form) count(a ask, least, most int) int {
	field := f.field(a, line)
	n := field.number(float64(least), float64(most))
	if n != math.Trunc(n) {
		field.refuse("write a whole number")
	}
	return int(n)
}

// rate reads 10/s or 600/min. A bare number is per second.
func (f *form) rate(a ask) scenario.Rate {
	field := f.field(a, line)
	text := field.Value
	if _, bare := yamlfile.ParseNumber(text); bare {
		text += "/s"
	}
	rate, err := scenario.ParseRate(text)
	if field.check(err); err == nil && (rate.PerSecond() < 0.001 || rate.PerSecond() > 1e7) {
		field.refuse("write a rate from 0.001/s to 10,000,000/s")
	}
	return rate
}

func (f *form) duration(a ask) time.Duration {
	field := f.field(a, line)
	d, err := scenario.ParseDuration(field.Value)
	field.check(err)
	return time.Duration(d)
}

func (f *form) size(a ask) float64 {
	field := f.field(a, line)
	size, err := scenario.ParseSize(field.Value)
	if field.check(err); size < 1 {
		field.refuse("write a size of at least 1B")
	}
	return float64(size)
}

// json returns a field's JSON, or null if it is empty.
func (f *form) json(a ask) (*Field, json.RawMessage) {
	field := f.field(a, lines)
	raw := json.RawMessage("null")
	if strings.TrimSpace(field.Value) != "" {
		if err := json.Unmarshal([]byte(field.Value), &raw); err != nil {
			field.refuse("this is not JSON: " + err.Error())
		}
	}
	return field, raw
}

// choice returns the value of one of the options, whatever the reader gave.
func (f *form) choice(a ask, s shape, options ...option) string {
	field := f.field(a, s)
	field.options = options
	for _, o := range options {
		if strings.EqualFold(o.value, strings.TrimSpace(field.Value)) {
			field.Value = o.value
			return o.value
		}
	}
	field.refuse(yamlfile.Quote(field.Value) + " is not one of the choices; pick one")
	return a.first
}

func (f *form) broker(a ask, among []*catalog.Broker) *catalog.Broker {
	options := make([]option, len(among))
	for i, b := range among {
		options[i] = option{b.ID, b.Name}
	}
	return f.brokers.Get(f.choice(a, menu, options...))
}

// brokersWith lists the brokers that have these settings.
func (f *form) brokersWith(settings ...string) []*catalog.Broker {
	var found []*catalog.Broker
	for _, id := range simulator.BrokerIDs(f.brokers) {
		b := f.brokers.Get(id)
		if !slices.ContainsFunc(settings, func(key string) bool { return b.Settings[key] == nil }) {
			found = append(found, b)
		}
	}
	return found
}
