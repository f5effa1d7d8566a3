package coverage

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// CompareDefault returns what a broker's data states for a default that was
// read from a server or client, and whether the two are the same.
func CompareDefault(b *catalog.Broker, d evidence.Default) (stated string, agrees bool) {
	f, stated := Stated(b, d.Key)
	return stated, f != nil && sameValue(f, stated, d.Value)
}

// Stated finds the setting or fact that a default's key names, and its value
// or, for a key that ends in .min or .max, that bound. The fact may be nil.
func Stated(b *catalog.Broker, key string) (f *catalog.Fact, value string) {
	key, bound, _ := strings.Cut(key, ".")
	if f = b.Settings[key]; f == nil {
		f = b.Facts[key]
	}
	if f == nil {
		return nil, ""
	}
	return f, map[string]string{"": f.Value, "min": f.Min, "max": f.Max}[bound]
}

func sameValue(f *catalog.Fact, a, b string) bool {
	if strings.EqualFold(a, b) {
		return true
	}
	switch f.Type {
	case "duration":
		return same(scenario.ParseDuration, a, b)
	case "count":
		return same(scenario.ParseCount, a, b)
	case "size":
		return same(scenario.ParseSize, a, b)
	}
	return f.Choices[a] != "" && f.Choices[a] == f.Choices[b]
}

func same[T comparable](parse func(string) (T, error), a, b string) bool {
	x, errX := parse(a)
	y, errY := parse(b)
	return errX == nil && errY == nil && x == y
}

// ReadFrom names the server or client that confirmed the value of a setting or
// fact. It is empty if the value rests on documentation, or has been changed since.
func ReadFrom(report *evidence.Report, f *catalog.Fact) string {
	if record := report.Get(f.Owner); record != nil {
		for _, d := range record.Defaults {
			if d.Key == f.Key && sameValue(f, f.Value, d.Value) {
				return d.From
			}
		}
	}
	return ""
}
