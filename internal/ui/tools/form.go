package tools

import (
	"cmp"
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
const longestValue = 1 << 20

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
		field.Value, field.Error = "", "this is too long; keep it under 1 MiB"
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

// quantity is a field that holds a number. One that can be read in two ways is refused.
func (f *form) quantity(a ask) *Field {
	field := f.field(a, line)
	if fraction, thousands, ambiguous := yamlfile.PointOrThousands(field.Value); ambiguous && field.Value != a.first {
		field.refuse("the point may be a decimal point or may separate thousands; write " + fraction + " or " + thousands)
	}
	if mark := yamlfile.MisplacedMark(field.Value); mark != nil {
		field.check(*mark)
	}
	return field
}

func (f *form) number(a ask, least, most float64) float64 {
	return f.quantity(a).number(least, most)
}

func (f *Field) number(least, most float64) float64 {
	n, ok := yamlfile.ReadNumber(f.Value)
	if !ok {
		f.refuse("this is not a number; write a number such as 1500, 0.5 or 2k")
	} else if n < least || n > most {
		f.refuse("write a number from " + words.Round(least) + " to " + words.Round(most))
	}
	return n
}

func (f *form) count(a ask, least, most int) int {
	field := f.quantity(a)
	n := field.number(float64(least), float64(most))
	if n != math.Trunc(n) {
		field.refuse("write a whole number")
	}
	return int(n)
}

// rate reads 10/s or 600/min. A bare number is per second.
func (f *form) rate(a ask) scenario.Rate { return f.quantity(a).rate() }

func (f *Field) rate() scenario.Rate {
	text := f.Value
	if _, bare := yamlfile.ReadNumber(text); bare {
		text += "/s"
	}
	rate, err := scenario.ParseRate(text)
	if f.check(err); err == nil && (rate.PerSecond() < 0.001 || rate.PerSecond() > 1e7) {
		f.refuse("write a rate from 0.001/s to 10,000,000/s")
	}
	return rate
}

func (f *form) duration(a ask) time.Duration {
	field := f.quantity(a)
	d, err := scenario.ParseDuration(field.Value)
	field.check(err)
	return time.Duration(d)
}

func (f *form) size(a ask) float64 {
	field := f.quantity(a)
	size, err := scenario.ParseSize(field.Value)
	if field.check(err); size < 1 {
		field.refuse("write a size of at least 1B")
	}
	return float64(size)
}

// throughput reads 100 MB/s or 2 GiB/min, and returns megabytes a second. A bare number is in MB/s.
func (f *form) throughput(a ask) float64 {
	const least, most = 0.001, 100_000
	field := f.quantity(a)
	if _, bare := yamlfile.ReadNumber(field.Value); bare {
		return field.number(least, most)
	}
	amount, per, _ := strings.Cut(field.Value, "/")
	size, sizeErr := scenario.ParseSize(amount)
	once, rateErr := scenario.ParseRate("1/" + cmp.Or(per, "s"))
	if sizeErr != nil || rateErr != nil {
		field.refuse("write a number of MB/s, or a throughput such as 500 KB/s")
		return 0
	}
	megabytes := float64(size) / 1e6 * once.PerSecond()
	if strings.HasSuffix(strings.TrimSpace(amount), "b") && strings.ToLower(amount) != amount {
		field.refuse("a small b may mean bits or bytes; write bytes with a capital B, as in 100 MB/s")
	} else if megabytes < least || megabytes > most {
		field.refuse("write from 1 KB/s to 100 GB/s")
	}
	return megabytes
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
