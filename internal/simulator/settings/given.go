package settings

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// sharedPaths has every setting that a scenario can give without `native:`,
// and where, if that is not at its key.
var sharedPaths = map[Key]string{
	"partitions": "", "retention": "", "max_length": "", "overflow": "", "dedup_window": "", "routing": "",
	"workers": "", "prefetch": "", "max_in_flight": "", "start_from": "", "ephemeral": "", "ordered": "", "concurrency": "",
	"subscription": "", "ack": "", "ack_timeout": "", "extend": "", "late_ack": "", "on_failure": "",
	"max_deliveries": "", "dead_letter": "", "ttl": "", "priorities": "", "batch": "", "partial_failures": "",
	"reserved_concurrency": "", "function_timeout": "", "runner": "", "invoke": "", "priority": "", "delay": "",
	"retry_delay": "retry.delay", "retry_max_delay": "retry.max_delay", "retry_multiplier": "retry.multiplier",
	"retry_jitter": "retry.jitter", "message_ttl": "ttl",
}

func sharedPath(key Key) string {
	if path := sharedPaths[key]; path != "" {
		return path
	}
	return key.String()
}

// itemPath picks an item by its name, or by its number where --set would misread the name.
func itemPath(list string, i int, name string) string {
	if _, err := strconv.Atoi(name); err == nil || name == "" || strings.ContainsAny(name, ".=*") {
		name = strconv.Itoa(i + 1)
	}
	return list + "." + name
}

func (r *Report) newSet(b *catalog.Broker, path string) *Set {
	s := &Set{Broker: b, Path: path, report: r, facts: map[Key]*catalog.Fact{}, given: map[Key]*value{}}
	s.overlay(b)
	r.sets = append(r.sets, s)
	return s
}

func (s *Set) overlay(b *catalog.Broker) {
	for name, f := range b.Settings {
		s.facts[Key(name)] = f
	}
}

// Topic gathers the settings of the scenario's i-th topic.
func (r *Report) Topic(i int, b *catalog.Broker) *Set {
	t := &r.scenario.Topics[i]
	s := r.newSet(b, itemPath("topics", i, t.Name))
	give(s, "partitions", t.Partitions)
	give(s, "retention", t.Retention)
	give(s, "max_length", t.MaxLength)
	give(s, "dedup_window", t.DedupWindow)
	s.give("overflow", t.Overflow)
	s.give("routing", t.Routing)
	s.giveNative("", t.Native)
	return s
}

// Group gathers the settings of the i-th group. A runner, if not nil, adds its own.
func (r *Report) Group(i int, b, runner *catalog.Broker, topic *Set) *Set {
	g := &r.scenario.Groups[i]
	s := r.newSet(b, itemPath("groups", i, g.Name))
	s.group, s.topic = g.Name, topic
	if runner != nil {
		s.overlay(runner)
	}
	give(s, "workers", g.Workers)
	give(s, "prefetch", g.Prefetch)
	give(s, "max_in_flight", g.MaxInFlight)
	give(s, "ephemeral", g.Ephemeral)
	give(s, "ordered", g.Ordered)
	give(s, "ack_timeout", g.AckTimeout)
	give(s, "extend", g.Extend)
	give(s, "max_deliveries", g.MaxDeliveries)
	give(s, "ttl", g.TTL)
	give(s, "max_length", g.MaxLength)
	give(s, "priorities", g.Priorities)
	give(s, "batch", g.Batch)
	give(s, "partial_failures", g.PartialFailures)
	give(s, "reserved_concurrency", g.ReservedConcurrency)
	give(s, "function_timeout", g.FunctionTimeout)
	s.give("start_from", g.StartFrom)
	s.give("subscription", g.Subscription)
	s.give("ack", g.Ack)
	s.give("late_ack", g.LateAck)
	s.give("on_failure", g.OnFailure)
	s.give("overflow", g.Overflow)
	s.give("runner", g.Runner)
	s.give("invoke", g.Invoke)
	if retry := g.Retry; retry != nil {
		give(s, "retry_delay", retry.Delay)
		give(s, "retry_max_delay", retry.MaxDelay)
		give(s, "retry_multiplier", retry.Multiplier)
		s.give("retry_jitter", retry.Jitter)
	}
	if d := g.DeadLetter; d != nil && d.Enabled {
		s.give("dead_letter", "true")
		s.given["dead_letter"].raw = d.Topic
	}
	s.giveNative("", g.Native)
	s.hoist()
	return s
}

// Producer gathers the settings of the i-th producer.
func (r *Report) Producer(i int, b *catalog.Broker) *Set {
	p := &r.scenario.Producers[i]
	s := r.newSet(b, itemPath("producers", i, ""))
	give(s, "priority", p.Priority)
	give(s, "message_ttl", p.TTL)
	give(s, "delay", p.Delay)
	return s
}

func give[T any](s *Set, key Key, v *T) {
	if v != nil {
		s.give(key, fmt.Sprint(*v))
	}
}

func (s *Set) give(key Key, text string) {
	if text != "" {
		s.given[key] = &value{text: text, owner: s, written: sharedPath(key)}
	}
}

// hoist lends a group's topic what the broker sets for each topic.
func (s *Set) hoist() {
	for key, v := range s.given {
		if f := s.facts[key]; f != nil && f.Scope == "topic" && s.topic.given[key] == nil {
			s.topic.given[key] = v
		}
	}
}

// DeadLetter says whether the group has dead letters, and the topic that it names for them.
func (s *Set) DeadLetter() (on bool, topic string) {
	if s.Text("dead_letter") == "false" || !s.Given("dead_letter") {
		return false, ""
	}
	topic, _ = s.lookUp("dead_letter").raw.(string)
	return true, topic
}

// Change returns the change that gives a setting a value of the shared vocabulary.
func (s *Set) Change(key Key, to any) scenario.Change {
	if d, isSpan := to.(time.Duration); isSpan {
		to = scenario.Duration(d)
	}
	f, v := s.facts[key], s.lookUp(key)
	owner := s
	if s.topic != nil && (f != nil && f.Scope == "topic" || key == "retention") {
		owner = s.topic
	}
	if _, shared := sharedPaths[key]; f == nil || shared && (v == nil || !v.native) {
		if v != nil {
			owner = v.owner
		}
		return scenario.Change{Path: owner.Path + "." + sharedPath(key), Value: to}
	}
	name := f.Name
	if v != nil && v.native {
		owner, name = v.owner, v.written[strings.LastIndex(v.written, nesting)+len(nesting):]
	}
	return scenario.Change{Path: owner.Path + ".native." + name, Value: scenario.YAML(toNative(f, fmt.Sprint(to)))}
}

// Span writes a duration as a scenario does.
func Span[T ~int64](d T) string { return scenario.Duration(d).String() }
