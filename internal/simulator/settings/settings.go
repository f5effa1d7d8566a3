// Package settings works out what each setting is on one broker: the value that
// the scenario gives, under the shared name or the broker's own, or else the
// default in the broker's data.
//
// Reading a setting marks it as heeded. Whatever a scenario gives and no model
// reads is reported, so nothing is dropped in silence.
package settings

import (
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
	// Path is where they are written, as --set spells it.
	Path string

	report *Report
	group  string
	// topic is a group's topic. What is written on the wrong one of the two still counts.
	topic *Set
	facts map[Key]*catalog.Fact
	given map[Key]*value
}

// value is a setting that the scenario gives.
type value struct {
	// text is in the shared vocabulary, and raw as written under native.
	text string
	raw  any
	// owner is where it is written, and written its path from there.
	owner   *Set
	written string
	native  bool
	heeded  bool
}

func (s *Set) lookUp(key Key) *value {
	if v := s.given[key]; v != nil || s.topic == nil {
		return v
	}
	return s.topic.given[key]
}

// Has says whether the broker has the setting.
func (s *Set) Has(key Key) bool { return s.facts[key] != nil }

// Allow heeds a setting that the broker's data does not list.
func (s *Set) Allow(key Key) {
	if !s.Has(key) {
		s.facts[key] = &catalog.Fact{Key: key.String()}
	}
}

// Given says whether the scenario sets it, on a broker that has it.
func (s *Set) Given(key Key) bool { return s.Has(key) && s.lookUp(key) != nil }

// IsNative says whether the scenario sets it under the broker's own name.
func (s *Set) IsNative(key Key) bool { return s.Given(key) && s.lookUp(key).native }

// Keys lists the settings that the broker has.
func (s *Set) Keys() []Key { return slices.Sorted(maps.Keys(s.facts)) }

// Peek returns a setting in the shared vocabulary, or "" if it is not set.
func (s *Set) Peek(key Key) string {
	switch {
	case s.Given(key):
		return s.lookUp(key).text
	case s.Has(key):
		return toShared(s.facts[key], s.facts[key].Value)
	}
	return ""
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

// Text is Peek for a model that heeds the setting.
func (s *Set) Text(key Key) string {
	if s.Given(key) {
		s.lookUp(key).heeded = true
	}
	return s.Peek(key)
}

// Raw returns a native value as it is written, or nil.
func (s *Set) Raw(key Key) any {
	if s.Text(key); !s.IsNative(key) {
		return nil
	}
	return s.lookUp(key).raw
}

// Bool is false if the setting is not set.
func (s *Set) Bool(key Key) bool { return s.Text(key) == "true" }

// Count is unlimited if the setting is not set.
func (s *Set) Count(key Key) int { return count(s.Text(key)) }

func count(text string) int {
	n, err := scenario.ParseCount(text)
	if err != nil {
		return int(scenario.Unlimited)
	}
	return int(n)
}

// Duration is for ever if the setting is not set.
func (s *Set) Duration(key Key) time.Duration { return duration(s.Text(key)) }

func duration(text string) time.Duration {
	d, err := scenario.ParseDuration(text)
	if err != nil {
		return time.Duration(scenario.Forever)
	}
	return time.Duration(d)
}

// Durations returns a list, or one duration as a list. It is empty if that is for ever.
func (s *Set) Durations(key Key) []time.Duration {
	var list []time.Duration
	for part := range strings.SplitSeq(s.Text(key), ",") {
		if d := duration(part); d != time.Duration(scenario.Forever) {
			list = append(list, d)
		}
	}
	return list
}

// Size is 0 if the setting is not set, or unlimited.
func (s *Set) Size(key Key) int64 {
	size, _ := scenario.ParseSize(s.Text(key))
	return int64(size)
}

// Longest returns the most that the broker takes for a duration.
func (s *Set) Longest(key Key) time.Duration {
	if !s.Has(key) {
		return duration("")
	}
	return duration(s.facts[key].Max)
}

// Name returns the broker's own name for a setting, or else the shared one.
func (s *Set) Name(key Key) string {
	if s.Has(key) && s.facts[key].Name != "" {
		return s.facts[key].Name
	}
	return sharedPath(key)
}

// Term returns the broker's own word for a shared concept.
func (s *Set) Term(key string) string {
	if word := s.Broker.Terms[key]; word != "" {
		return word
	}
	return key
}
