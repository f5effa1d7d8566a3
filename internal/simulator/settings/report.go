package settings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Kind is how a setting fared that does not work as written.
type Kind uint8

// The kinds of note.
const (
	Lacking       Kind = iota // it changes nothing
	OutOfRange                // it is simulated, though the broker would refuse it
	ByApplication             // it is simulated as code of the user's own
	Refused                   // the broker would not create the group
)

// Note is a remark on a setting; the run goes on.
type Note struct {
	Kind        Kind
	Group, Text string
}

// Report gathers the sets of one scenario, and what there is to say about them.
type Report struct {
	Notes    []Note
	Problems diag.List

	brokers  *catalog.Catalog
	scenario *scenario.Scenario
	sets     []*Set
}

// NewReport starts on a scenario.
func NewReport(brokers *catalog.Catalog, s *scenario.Scenario) *Report {
	return &Report{brokers: brokers, scenario: s}
}

// Note records a remark, once.
func (s *Set) Note(kind Kind, format string, args ...any) {
	note := Note{Kind: kind, Group: s.group, Text: fmt.Sprintf(format, args...)}
	if notes := s.report.Notes; len(notes) == 0 || notes[len(notes)-1] != note {
		s.report.Notes = append(s.report.Notes, note)
	}
}

// Ignore says why a setting, if the scenario gives it, changes nothing here.
func (s *Set) Ignore(key Key, why string) {
	if v := s.lookUp(key); v != nil {
		if v.heeded = true; !v.isHarmless(key) {
			s.Note(Lacking, "%s changes nothing on %s: %s.", v, s.Broker.Name, why)
		}
	}
}

// Imply heeds a setting that asks for what the broker does anyway.
func (s *Set) Imply(key Key, text string) {
	if v := s.lookUp(key); v != nil && v.text == text {
		v.heeded = true
	}
}

// LeaveToApplication says why a setting that the scenario gives takes code of the user's own.
func (s *Set) LeaveToApplication(key Key, why string) {
	s.Note(ByApplication, "%s on %s: %s.", s.lookUp(key), s.Broker.Name, why)
}

// Fail records that a setting cannot be simulated.
func (s *Set) Fail(key Key, what, remedy string) {
	pos := s.report.scenario.Pos(s.Path)
	if v := s.lookUp(key); v != nil {
		pos = v.pos()
	}
	s.report.Problems.Add(pos, what, remedy)
}

// Fact returns the value of one of the broker's fixed facts.
func (s *Set) Fact(key string) string {
	if f := s.report.brokers.Fact(s.Broker.ID, key); f != nil {
		return f.Value
	}
	return ""
}

func (v *value) pos() diag.Pos {
	return v.owner.report.scenario.Pos(v.owner.Path + "." + strings.ReplaceAll(v.written, nesting, "."))
}

// String is the setting as the scenario writes it.
func (v *value) String() string {
	name := strings.ReplaceAll(strings.TrimPrefix(v.written, "native"+nesting), nesting, ".")
	switch raw := v.raw.(type) {
	case map[string]any, []any:
		return name
	case float64:
		return name + ": " + strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%f", raw), "0"), ".")
	case string:
		if raw != "" {
			return name + ": " + raw
		}
	}
	return name + ": " + v.text
}

// isHarmless is true of a value that asks for no more than its absence does.
func (v *value) isHarmless(key Key) bool {
	switch key {
	case "routing":
		return v.text == "topic"
	case "on_failure":
		return v.text == "retry"
	case "retry_jitter":
		return v.text == "none"
	case "retry_delay", "delay", "priorities", "priority":
		return v.text == "0" || v.text == "0s"
	}
	_, shared := sharedPaths[key]
	return shared && (v.text == "false" || v.text == "unlimited" && key != "prefetch")
}

// Close remarks on what no model has read, and on what the broker would not do by itself.
func (r *Report) Close() {
	for _, s := range r.sets {
		for _, key := range slices.Sorted(maps.Keys(s.given)) {
			if v := s.given[key]; v.owner == s {
				s.review(key, v)
			}
		}
	}
}

func (s *Set) review(key Key, v *value) {
	f, broker := s.facts[key], s.Broker.Name
	switch {
	case v.isHarmless(key):
	case !v.heeded && f == nil && v.native:
		s.Note(Lacking, "%s changes nothing: the model of %s has no such setting.", v, broker)
	case !v.heeded && f == nil:
		s.Note(Lacking, "%s changes nothing: there is no such setting on %s.", v, broker)
	case !v.heeded:
		s.Note(Lacking, "%s changes nothing on %s with these other settings.", v, broker)
	case f == nil:
	case f.By == "application":
		s.Note(ByApplication, "%s is not a feature of %s. The run assumes that your own code does it.", v, broker)
	default:
		s.checkRange(f, v)
	}
}

func (s *Set) checkRange(f *catalog.Fact, v *value) {
	amount := func(text string) int64 {
		switch f.Type {
		case "duration":
			return int64(duration(text))
		case "count":
			return int64(count(text))
		}
		size, _ := scenario.ParseSize(text)
		return int64(size)
	}
	outside := func(side, bound string) {
		s.Note(OutOfRange, "%s is outside what %s accepts: %s is at %s %s. The run uses it as given.",
			v, s.Broker.Name, s.Name(Key(f.Key)), side, f.Show(bound))
	}
	switch n := amount(v.text); {
	case f.Min != "" && n < amount(toShared(f, f.Min)):
		outside("least", f.Min)
	case f.Max != "" && n > amount(toShared(f, f.Max)):
		outside("most", f.Max)
	}
}
