package settings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Kind says why a setting does not work as it is written.
type Kind uint8

// The kinds of note.
const (
	NoEffect      Kind = iota // It changes nothing.
	OutOfRange                // It is simulated, though the broker would refuse it.
	ByApplication             // It is simulated as the user's own code.
	Refused                   // The broker would not create the group.
	Invalid                   // The broker or its client would refuse it, for a reason other than its range.
	NotModelled               // The run leaves out something that it depends on.
)

// Note is a remark on a setting. It becomes a finding, and the run goes on.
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
	// setters caches factsThatSet.
	setters map[*catalog.Broker]map[string]*catalog.Fact
	// versions has the release that the scenario names for a system, by its id.
	versions map[string]catalog.Version
}

// NewReport returns an empty report for a scenario.
func NewReport(brokers *catalog.Catalog, s *scenario.Scenario) *Report {
	return &Report{brokers: brokers, scenario: s, versions: map[string]catalog.Version{}}
}

// Note records a remark, once.
func (s *Set) Note(kind Kind, format string, args ...any) {
	note := Note{Kind: kind, Group: s.group, Text: fmt.Sprintf(format, args...)}
	if notes := s.report.Notes; len(notes) == 0 || notes[len(notes)-1] != note {
		s.report.Notes = append(s.report.Notes, note)
	}
}

// Support declares that the model applies these settings, where the broker's data lists them.
func (s *Set) Support(keys ...Key) {
	for _, key := range keys {
		if s.Has(key) {
			s.supported = append(s.supported, key)
		}
		if s.Given(key) {
			s.lookUp(key).handled = true
		}
	}
}

// SupportUnlisted is Support for settings that apply whether or not the data lists them.
func (s *Set) SupportUnlisted(keys ...Key) {
	for _, key := range keys {
		if !s.Has(key) {
			s.facts[key.name] = &catalog.Fact{Key: key.name}
		}
	}
	s.Support(keys...)
}

// Supports says whether the model has declared the setting, for this group or its topic.
func (s *Set) Supports(key Key) bool {
	return slices.Contains(s.supported, key) || s.topic != nil && s.topic.Supports(key)
}

// Ignore says why a setting, if the scenario gives it, changes nothing here.
func (s *Set) Ignore(key Key, why string) {
	if v := s.lookUp(key); v != nil && !v.refused {
		if v.handled = true; !v.isNeutral(key) && !v.team {
			s.Note(NoEffect, "%s changes nothing on %s: %s.", v, s.Broker.Name, why)
		}
	}
}

// Withdraw is Ignore for a setting that the broker's model has applied, and a client's overrides.
func (s *Set) Withdraw(key Key, why string) {
	s.supported = slices.DeleteFunc(s.supported, func(k Key) bool { return k == key })
	s.Ignore(key, why)
}

// Refuse says, if the scenario gives the setting, why the broker or its client
// would not accept it. why is whole sentences, and says what the run does instead.
func (s *Set) Refuse(key Key, why string) {
	if v := s.lookUp(key); v != nil && !v.isNeutral(key) {
		s.refuse(v, why)
	}
}

// RefuseNative is Refuse for settings written under exactly these native names, modelled or not.
func (s *Set) RefuseNative(why string, names ...string) {
	for _, key := range slices.Sorted(maps.Keys(s.given)) {
		if v := s.given[key]; v.native && slices.Contains(names, strings.ToLower(v.nativeName())) {
			s.refuse(v, why)
		}
	}
}

func (s *Set) refuse(v *value, why string) {
	v.handled, v.refused = true, true
	s.Note(Invalid, "%s would be refused. %s", v, why)
}

// Caveat says, if the scenario gives the setting, what the run leaves out of it.
func (s *Set) Caveat(key Key, why string) {
	if s.Given(key) {
		s.lookUp(key).handled = true
		s.Note(NotModelled, "%s %s.", s.lookUp(key), why)
	}
}

// Accept lets a setting pass without a note if it asks for what the broker does anyway.
func (s *Set) Accept(key Key, text string) {
	if v := s.lookUp(key); v != nil && v.text == text {
		v.handled = true
	}
}

// LeaveToApplication says why a setting that the scenario gives takes code of the user's own.
func (s *Set) LeaveToApplication(key Key, why string) {
	s.Note(ByApplication, "%s on %s: %s.", s.lookUp(key), s.Broker.Name, why)
}

// RequireLimit notes a value of "unlimited" where the broker has no way to turn the limit off.
func (s *Set) RequireLimit(key Key) {
	if v, f := s.lookUp(key), s.facts[key.name]; v != nil && v.text == "unlimited" && f != nil && f.Max != "" {
		s.checkRange(key, f, v)
	}
}

// Fail records that a setting cannot be simulated.
func (s *Set) Fail(key Key, what, remedy string) {
	pos := s.report.scenario.Pos(s.Path)
	if v := s.lookUp(key); v != nil {
		pos = v.pos()
	}
	s.report.Problems.Add(pos, what, remedy)
}

func (v *value) nativeName() string {
	return v.written[strings.LastIndex(v.written, nesting)+len(nesting):]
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
	if v.team {
		return name + ": " + v.text + " (from brokerlab.yaml)"
	}
	return name + ": " + v.text
}

// isNeutral says whether the value means the same as leaving the setting out.
func (v *value) isNeutral(key Key) bool {
	switch key {
	case Routing:
		return v.text == "topic"
	case OnFailure:
		return v.text == "retry"
	case RetryJitter:
		return v.text == "none"
	case RetryDelay, Delay, Priorities, Priority:
		return v.text == "0" || v.text == "0s"
	}
	return key.path != "" && (v.text == "false" || v.text == "unlimited" && key != Prefetch)
}

// Close adds notes on the settings that no model supports, that are out of range,
// or that the broker leaves to the application.
func (r *Report) Close() {
	for _, s := range r.sets {
		for _, name := range slices.Sorted(maps.Keys(s.given)) {
			if key, _ := Lookup(name); s.given[name].owner == s {
				s.review(key, s.given[name])
			}
		}
		if s.topic != nil && !s.producer {
			s.checkData()
		}
	}
}

// checkData catches mistakes in a team's own broker data that would leave a setting unlimited.
func (s *Set) checkData() {
	for _, key := range s.Keys() {
		f := s.facts[key.name]
		if key.kind != "" && f.Type != "" && f.Type != key.kind {
			s.Note(NoEffect, "The data of %s gives %s the type %s, so the run may misread it. Write type: %s.", s.Broker.Name, key, f.Type, key.kind)
		} else if key.kind == "" {
			for _, known := range slices.Sorted(maps.Keys(keys)) {
				if isTypo(key.name, known) {
					s.Note(NoEffect, "The data of %s lists %s, which no model reads. Did you mean %s?", s.Broker.Name, key, known)
				}
			}
		}
	}
}

func (s *Set) review(key Key, v *value) {
	f, broker := cmp.Or(v.fact, s.facts[key.name]), s.Broker.Name
	if s.Client != nil {
		broker += " with " + s.Client.Name
	}
	switch {
	case v.isNeutral(key) || v.refused:
	case !v.handled && f == nil && v.native && s.clientWith(v.nativeName()) != nil:
		s.Note(NoEffect, "%s changes nothing: it is a setting of client: %s.", v, s.clientWith(v.nativeName()).ID)
	case !v.handled && f == nil && v.native:
		s.Note(NoEffect, "%s changes nothing: the model of %s has no such setting.", v, broker)
	case !v.handled && f == nil:
		s.Note(NoEffect, "%s changes nothing: there is no such setting on %s.", v, broker)
	case !v.handled:
		s.Note(NoEffect, "%s changes nothing on %s with these other settings.", v, broker)
	case f == nil:
	case f.By == "application":
		s.Note(ByApplication, "%s is not a feature of %s. The run assumes that your own code does it.", v, broker)
	default:
		s.checkRange(key, f, v)
	}
}

func (s *Set) checkRange(key Key, f *catalog.Fact, v *value) {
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
		s.Note(OutOfRange, "%s is outside what %s accepts, and would be refused: %s is at %s %s. The run uses it as given.",
			v, s.Broker.Name, s.Name(key), side, f.Show(bound))
	}
	switch n := amount(v.text); {
	case f.Min != "" && n < amount(toShared(f, f.Min)):
		outside("least", f.Min)
	case f.Max != "" && n > amount(toShared(f, f.Max)):
		outside("most", f.Max)
	}
}
