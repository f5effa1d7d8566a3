// Package settings works out what each setting is on one broker. The value that
// the scenario gives comes first, under the shared name or the broker's own.
// Below it lie layers of defaults, of which the broker's data is the last.
//
// Reading a setting changes nothing. A model declares the settings that it
// applies with Support, and whatever else a scenario gives is reported.
package settings

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// Set holds the settings of one topic, group or producer.
type Set struct {
	Broker *catalog.Broker
	// Client is the library or framework whose defaults hold, or nil.
	Client *catalog.Client
	// Layers has the ids of the broker, and of the runner and the client that lie over it.
	Layers []string
	// Path is where they are written, as --set spells it.
	Path string

	report *Report
	group  string
	// topic is a group's topic. A setting written on the wrong one of the two still counts.
	topic *Set
	// producer says that the set is a producer's, which also has a topic.
	producer bool
	// facts describes each setting that the broker has, with its default, by the key's name.
	facts map[string]*catalog.Fact
	// covered lists the settings of lower layers that a higher one replaces. Their native names still work.
	covered   []*catalog.Fact
	given     map[string]*value
	team      map[string]catalog.TeamDefault
	supported []Key
}

// value is a setting that the scenario gives.
type value struct {
	// text is in the shared vocabulary, and raw is as written under native.
	text string
	raw  any
	// owner is the set on which it is written, and written is its path from there.
	owner   *Set
	written string
	native  bool
	// fact is the setting whose native name it is written under.
	fact *catalog.Fact
	// handled says that a model applies the value, or has explained why it does not.
	handled bool
	// refused says that there is a note that the broker would not accept it.
	refused bool
	// team says that the value comes from brokerlab.yaml and not from the scenario.
	team bool
}

func (s *Set) lookUp(key Key) *value {
	if v := s.given[key.name]; v != nil {
		return v
	}
	if s.topic != nil && s.topic.given[key.name] != nil {
		return s.topic.given[key.name]
	}
	return s.fromTeam(key)
}

// Has says whether the broker has the setting.
func (s *Set) Has(key Key) bool { return s.facts[key.name] != nil }

// Given says whether the scenario sets it, on a broker that has it.
func (s *Set) Given(key Key) bool { return s.Has(key) && s.lookUp(key) != nil }

// GivenShared says whether the scenario sets it under its shared name, whether or not the broker has it.
func (s *Set) GivenShared(key Key) bool { return s.lookUp(key) != nil && !s.lookUp(key).native }

// IsNative says whether the scenario sets it under the broker's own name.
func (s *Set) IsNative(key Key) bool { return s.Given(key) && s.lookUp(key).native }

// Keys lists the settings that the broker has, by name.
func (s *Set) Keys() (list []Key) {
	for _, name := range slices.Sorted(maps.Keys(s.facts)) {
		key, _ := Lookup(name)
		list = append(list, key)
	}
	return list
}

// Text returns a setting in the shared vocabulary, or "" if it is not set.
func (s *Set) Text(key Key) string {
	switch f := s.facts[key.name]; {
	case s.Given(key):
		return s.lookUp(key).text
	case f != nil && f.Before != nil:
		return toShared(f, f.ValueIn(s.Version()))
	case f != nil:
		return toShared(f, f.Value)
	}
	return ""
}

// textOfKind is Text for a getter that parses. Reading a count as a duration is
// a bug in the caller, which would otherwise pass for "unlimited".
func (s *Set) textOfKind(key Key, kinds ...string) string {
	if !slices.Contains(kinds, key.kind) {
		panic("settings: " + key.name + " is not a " + kinds[0])
	}
	return s.Text(key)
}

// toShared turns a count or a word of the broker's into the scenario's.
func toShared(f *catalog.Fact, own string) string {
	if shared, ok := f.Choices[own]; ok {
		return shared
	}
	if n, err := scenario.ParseCount(own); f.Offset != 0 && err == nil && n != scenario.Unlimited {
		return strconv.Itoa(int(n) + f.Offset)
	}
	return own
}

// Raw returns a native value as it is written, or nil.
func (s *Set) Raw(key Key) any {
	if !s.IsNative(key) {
		return nil
	}
	return s.lookUp(key).raw
}

// Bool is false if the setting is not set.
func (s *Set) Bool(key Key) bool { return s.textOfKind(key, "bool") == "true" }

// Count is unlimited if the setting is not set.
func (s *Set) Count(key Key) int { return count(s.textOfKind(key, "count")) }

func count(text string) int {
	n, err := scenario.ParseCount(text)
	if err != nil {
		return int(scenario.Unlimited)
	}
	return int(n)
}

// Duration is unlimited if the setting is not set.
func (s *Set) Duration(key Key) time.Duration { return duration(s.textOfKind(key, "duration")) }

func duration(text string) time.Duration {
	d, err := scenario.ParseDuration(text)
	if err != nil {
		return time.Duration(scenario.Forever)
	}
	return time.Duration(d)
}

// Durations returns a list, or one duration as a list. It is empty if that one is unlimited.
func (s *Set) Durations(key Key) []time.Duration {
	var list []time.Duration
	for part := range strings.SplitSeq(s.textOfKind(key, "durations", "duration"), ",") {
		if d := duration(part); d != time.Duration(scenario.Forever) {
			list = append(list, d)
		}
	}
	return list
}

// Size is 0 if the setting is not set, or is unlimited.
func (s *Set) Size(key Key) int64 {
	size, _ := scenario.ParseSize(s.textOfKind(key, "size"))
	return int64(size)
}

// DefaultDuration is the duration that holds where the scenario gives none.
func (s *Set) DefaultDuration(key Key) time.Duration {
	if !s.Has(key) {
		return duration("")
	}
	return duration(s.facts[key.name].Value)
}

// IsOwn says whether the scenario gives the setting here, and not on the group's topic.
func (s *Set) IsOwn(key Key) bool { return s.Given(key) && s.lookUp(key).owner == s }

// Longest returns the most that the broker accepts for a duration.
func (s *Set) Longest(key Key) time.Duration {
	if !s.Has(key) {
		return duration("")
	}
	return duration(s.facts[key.name].Max)
}

// Name returns the broker's own name for a setting, or else the shared one.
func (s *Set) Name(key Key) string {
	if v := s.lookUp(key); v != nil && v.fact != nil && v.fact.Name != "" {
		return v.fact.Name
	}
	if f := s.facts[key.name]; f != nil && f.Name != "" {
		return f.Name
	}
	return cmp.Or(key.path, key.name)
}

// Term returns the broker's own word for a shared concept.
func (s *Set) Term(concept string) string {
	if s.Client != nil && s.Client.Terms[concept] != "" {
		return s.Client.Terms[concept]
	}
	return cmp.Or(s.Broker.Terms[concept], concept)
}

// Fact returns the value of one of the fixed facts of the broker, its runner or its client.
func (s *Set) Fact(name string) string {
	for _, id := range s.Layers {
		if f := s.report.brokers.Fact(id, name); f != nil {
			return f.Value
		}
	}
	return ""
}
