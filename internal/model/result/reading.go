package result

import (
	"reflect"
	"strings"
)

// A Reading is one metric of a result, named as in its JSON.
type Reading struct {
	Name  string
	Value float64
}

// Readings lists the metrics of the run as a whole. Every number and switch is one, so a new field needs no listing.
func (r *Result) Readings() []Reading { return appendReadings(nil, "", reflect.ValueOf(r).Elem()) }

// Readings lists the metrics of the group.
func (g *Group) Readings() []Reading { return appendReadings(nil, "", reflect.ValueOf(g).Elem()) }

func appendReadings(readings []Reading, prefix string, v reflect.Value) []Reading {
	for i := range v.NumField() {
		key, _, _ := strings.Cut(v.Type().Field(i).Tag.Get("json"), ",")
		switch field := v.Field(i); {
		case key == "-" || key == "":
		case field.Kind() == reflect.Struct:
			readings = appendReadings(readings, prefix+key+".", field)
		case field.Kind() == reflect.Bool && field.Bool():
			readings = append(readings, Reading{prefix + key, 1})
		case field.Kind() == reflect.Bool:
			readings = append(readings, Reading{prefix + key, 0})
		case field.CanInt():
			readings = append(readings, Reading{prefix + key, float64(field.Int())})
		case field.CanFloat():
			readings = append(readings, Reading{prefix + key, field.Float()})
		}
	}
	return readings
}

// Find returns the value of the reading with this name.
func Find(readings []Reading, name string) (float64, bool) {
	for _, reading := range readings {
		if reading.Name == name {
			return reading.Value, true
		}
	}
	return 0, false
}

// IsTime is true of a metric in milliseconds.
func IsTime(metric string) bool { return strings.Contains(metric, "_ms") }

// HasSuccess says whether any handler of the group succeeded.
func (g *Group) HasSuccess() bool {
	return g.Acked > 0 || g.Duplicates > 0 || g.LatencyMS.Max > 0 || g.Succeeded
}

// HasSamples is false of a group's metric that measured nothing, such as a latency with
// no successes. Such a metric is 0 in JSON, and reads "none" to people.
func (g *Group) HasSamples(metric string) bool { return !IsTime(metric) || g.HasSuccess() }
