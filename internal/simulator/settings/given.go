package settings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// itemPath picks an item by its name, or by its number where --set would misread the name.
func itemPath(list string, i int, name string) string {
	if _, err := strconv.Atoi(name); err == nil || name == "" || strings.ContainsAny(name, ".=*") {
		name = strconv.Itoa(i + 1)
	}
	return list + "." + name
}

// newSet stacks layers of defaults on the broker's own. A later layer wins.
func (r *Report) newSet(b *catalog.Broker, path string, layers ...*catalog.Broker) *Set {
	s := &Set{Broker: b, Path: path, report: r, facts: map[string]*catalog.Fact{}, given: map[string]*value{}, team: map[string]catalog.TeamDefault{}}
	for _, layer := range append([]*catalog.Broker{b}, layers...) {
		maps.Copy(s.facts, r.factsThatSet(layer))
		for _, name := range slices.Sorted(maps.Keys(layer.Settings)) {
			if below := s.facts[name]; below != nil {
				s.covered = append(s.covered, below)
			}
			s.facts[name] = layer.Settings[name]
		}
		s.Layers = append(s.Layers, layer.ID)
		s.Client = cmp.Or(r.brokers.Client(layer.ID), s.Client)
		maps.Copy(s.team, r.teamDefaults(layer))
	}
	r.sets = append(r.sets, s)
	return s
}

// Topic gathers the settings of the scenario's i-th topic.
func (r *Report) Topic(i int, b *catalog.Broker) *Set {
	t := &r.scenario.Topics[i]
	s := r.newSet(b, itemPath("topics", i, t.Name))
	give(s, Partitions, t.Partitions)
	give(s, Retention, t.Retention)
	give(s, MaxLength, t.MaxLength)
	give(s, DedupWindow, t.DedupWindow)
	s.give(Overflow, t.Overflow)
	s.give(Routing, t.Routing)
	s.giveReplication(t)
	s.giveNative("", t.Native)
	s.recordVersion()
	return s
}

// Group gathers the settings of the i-th group. Each layer, such as a runner, adds settings and defaults of its own.
func (r *Report) Group(i int, b *catalog.Broker, topic *Set, layers ...*catalog.Broker) *Set {
	g := &r.scenario.Groups[i]
	s := r.newSet(b, itemPath("groups", i, g.Name), layers...)
	s.group, s.topic = g.Name, topic
	give(s, Workers, g.Workers)
	give(s, Concurrency, g.Concurrency)
	s.give(Commit, g.Commit)
	s.give(Client, g.Client)
	s.Accept(Client, g.Client) // It has chosen a layer.
	give(s, Prefetch, g.Prefetch)
	give(s, MaxInFlight, g.MaxInFlight)
	give(s, Ephemeral, g.Ephemeral)
	give(s, StaticMembership, g.StaticMembership)
	give(s, Ordered, g.Ordered)
	give(s, AckTimeout, g.AckTimeout)
	give(s, Extend, g.Extend)
	give(s, MaxDeliveries, g.MaxDeliveries)
	give(s, TTL, g.TTL)
	give(s, MaxLength, g.MaxLength)
	give(s, Priorities, g.Priorities)
	give(s, Batch, g.Batch)
	give(s, PartialFailures, g.PartialFailures)
	give(s, ReservedConcurrency, g.ReservedConcurrency)
	give(s, FunctionTimeout, g.FunctionTimeout)
	s.give(StartFrom, g.StartFrom)
	s.give(Subscription, g.Subscription)
	s.give(Ack, g.Ack)
	s.give(LateAck, g.LateAck)
	s.give(OnFailure, g.OnFailure)
	s.give(Overflow, g.Overflow)
	s.give(Runner, g.Runner)
	s.give(Invoke, g.Invoke)
	s.give(Isolation, g.Isolation)
	if retry := g.Retry; retry != nil {
		give(s, RetryDelay, retry.Delay)
		give(s, RetryMaxDelay, retry.MaxDelay)
		give(s, RetryMultiplier, retry.Multiplier)
		s.give(RetryJitter, retry.Jitter)
	}
	if d := g.DeadLetter; d != nil && d.Enabled {
		s.give(DeadLetter, "true")
		s.lookUp(DeadLetter).raw = d.Topic
	}
	s.giveNative("", g.Native)
	s.recordVersion()
	s.shareWithTopic()
	return s
}

// Producer gathers the settings of the i-th producer.
func (r *Report) Producer(i int, topic *Set, layers ...*catalog.Broker) *Set {
	p := &r.scenario.Producers[i]
	s := r.newSet(topic.Broker, itemPath("producers", i, ""), layers...)
	s.topic, s.producer = topic, true
	give(s, Priority, p.Priority)
	give(s, MessageTTL, p.TTL)
	give(s, Delay, p.Delay)
	s.giveSending(p)
	return s
}

func give[T any](s *Set, key Key, v *T) {
	if v != nil {
		s.give(key, fmt.Sprint(*v))
	}
}

func (s *Set) give(key Key, text string) {
	if text != "" {
		s.given[key.name] = &value{text: text, owner: s, written: key.path}
	}
}

// shareWithTopic passes on to a group's topic the settings that the broker keeps on topics.
func (s *Set) shareWithTopic() {
	for key, v := range s.given {
		if f := s.facts[key]; f != nil && f.Scope == "topic" && s.topic.given[key] == nil {
			s.topic.given[key] = v
		}
	}
}

// DeadLetter says whether the group has dead letters, and the topic that it names for them.
func (s *Set) DeadLetter() (on bool, topic string) {
	if s.Text(DeadLetter) == "false" || !s.Given(DeadLetter) {
		return false, ""
	}
	topic, _ = s.lookUp(DeadLetter).raw.(string)
	return true, topic
}

// Change returns the change that gives a setting a value of the shared vocabulary.
func (s *Set) Change(key Key, to any) scenario.Change {
	if d, isSpan := to.(time.Duration); isSpan {
		to = scenario.Duration(d)
	}
	f, v := s.facts[key.name], s.lookUp(key)
	owner := s
	if s.topic != nil && (f != nil && f.Scope == "topic" || key == Retention) {
		owner = s.topic
	}
	if f == nil || key.path != "" && (v == nil || !v.native) {
		if v != nil {
			owner = v.owner
		}
		return scenario.Change{Path: owner.Path + "." + cmp.Or(key.path, key.name), Value: to}
	}
	name := f.Name
	if v != nil && v.native {
		owner, name, f = v.owner, v.nativeName(), cmp.Or(v.fact, f)
	}
	return scenario.Change{Path: owner.Path + ".native." + name, Value: scenario.YAML(toNative(f, fmt.Sprint(to)))}
}

// Span writes a duration as a scenario does.
func Span[T ~int64](d T) string { return scenario.Duration(d).String() }
