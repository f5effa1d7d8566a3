package findings

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// circumstance is a value of not_modelled in the broker data: the kind of run that depends on a trap or a fact.
type circumstance struct {
	// A name that ends in -over or starts with too- compares measure with a fact's value. Any other compares it with 0.
	name string
	// when completes "In this run".
	when    string
	measure func(*usage) float64
	// refused says that the broker would not accept such a scenario.
	refused bool
}

func (c *circumstance) hasLimit() bool { return c.refused || strings.HasSuffix(c.name, "-over") }

const (
	largeBacklog      = 1_000_000
	largeBacklogBytes = 1 << 30
	longDowntime      = 2 * time.Minute
)

var circumstances = []circumstance{
	{name: "never"},

	{name: "too-many-headers", when: "a message has too many headers", refused: true, measure: ofProducers(func(p engine.ProducerPlan) float64 { return float64(len(p.Headers)) })},
	{name: "too-many-groups", when: "a topic has too many groups", refused: true, measure: (*usage).groupsOfATopic},
	{name: "too-many-workers", when: "too many workers connect", refused: true, measure: (*usage).workers},
	{name: "too-long-filter", when: "a filter is too long", refused: true, measure: ofGroups((*group).filterLength)},

	{name: "groups-over", when: "a topic has many groups", measure: (*usage).groupsOfATopic},
	{name: "workers-over", when: "a group has many workers", measure: mostOf(func(g *group) int { return g.result.PeakWorkers })},
	{name: "size-over", when: "a message is large", measure: (*usage).size},
	{name: "batch-bytes-over", when: "a batch is large", measure: func(u *usage) float64 {
		return u.size() * mostOf(func(g *group) int { return min(g.Prefetch, g.PeakBacklog) })(u)
	}},
	{name: "rate-over", when: "many messages are sent in a second", measure: ofProducers(peakRate)},
	{name: "key-bytes-over", when: "one key carries much traffic", measure: ofProducers(bytesOfAKey)},
	{name: "ids-over", when: "a producer uses many deduplication ids", measure: ofProducers(func(p engine.ProducerPlan) float64 { return float64(len(p.DedupID)) })},
	{name: "backlog-over", when: "the backlog grows long", measure: (*usage).backlog},
	{name: "backlog-bytes-over", when: "many bytes wait for a worker", measure: func(u *usage) float64 { return u.backlog() * u.size() }},
	{name: "large-backlog", when: "the backlog reaches a million messages or a gigabyte", measure: holds(func(u *usage) bool {
		return u.backlog() >= largeBacklog || u.backlog()*u.size() >= largeBacklogBytes
	})},
	{name: "time-over", when: "a message waits for a long time", measure: ofGroups((*group).longestWait)},

	{name: "failure", when: "a handler fails", measure: mostOf(func(g *group) int { return g.result.Failures })},
	{name: "failures-over", when: "many runs of a handler fail", measure: mostOf(func(g *group) int { return g.result.Failures })},
	{name: "poison", when: "a message always fails", measure: inAGroup(func(g *group) bool { return len(g.Handler.Poison) > 0 && g.result.Failures > 0 })},
	{name: "unanswered-failure", when: "a handler fails and says nothing", measure: inAGroup(func(g *group) bool {
		return g.result.Failures > 0 && g.Set.Text(settings.OnFailure) == "ignore"
	})},
	{name: "timeout", when: "a delivery times out", measure: mostOf(func(g *group) int { return g.result.Timeouts })},
	{name: "timeouts-over", when: "many deliveries time out", measure: mostOf(func(g *group) int { return g.result.Timeouts })},
	{name: "ordered-redelivery", when: "an ordered group gets a message again", measure: inAGroup(func(g *group) bool {
		return g.Set.Bool(settings.Ordered) && g.result.Deliveries > g.Copies
	})},
	{name: "crash", when: "a worker crashes", measure: mostOf(func(g *group) int { return g.Events.Of(engine.Crash) })},
	{name: "stall-over", when: "a worker stalls for a long time", measure: ofGroups(func(g *group) float64 { return float64(g.longestEvent(scenario.Stall)) })},
	{name: "redrive-over", when: "many dead letters are redriven", measure: mostOf(func(g *group) int { return g.Events[engine.Reopen][engine.Redriven] })},
	{name: "cooperative-commit", when: "a group that commits by hand has a cooperative rebalance", measure: inAGroup(func(g *group) bool {
		owned, _ := g.Sharing.(engine.Owned)
		return owned.Membership != nil && owned.Membership.Cooperative && g.result.Rebalances > 0 && g.Set.Text(settings.Ack) == "manual"
	})},
	{name: "rewind", when: "a group is rewound", measure: hasEvent(scenario.Rewind)},

	{name: "retention-loss", when: "retention removes messages", measure: mostOf(func(g *group) int { return g.Events[engine.Lose][engine.Retention] })},
	{name: "trimmed", when: "a length limit removes messages", measure: mostOf(func(g *group) int { return g.result.LostBy["trimmed"] })},
	{name: "expiry", when: "messages expire", measure: mostOf(func(g *group) int { return g.Events[engine.Lose][engine.Expired] })},
	{name: "delay", when: "a message has a delay", measure: ofProducers(func(p engine.ProducerPlan) float64 { return float64(p.Delay) })},
	{name: "same-body", when: "messages have the same body and no deduplication id", measure: holds(func(u *usage) bool {
		return slices.ContainsFunc(u.producers, func(p engine.ProducerPlan) bool { return p.Body != nil && p.Count > 1 && len(p.DedupID) == 0 })
	})},
	{name: "several-bindings", when: "a group has several bindings", measure: inAGroup(func(g *group) bool { return len(g.Bindings) > 1 })},
	{name: "key-shared", when: "a subscription is Key_Shared", measure: inAGroup(func(g *group) bool {
		owned, _ := g.Sharing.(engine.Owned)
		return owned.KeyOwner != nil && g.Workers > 1
	})},
	{name: "concurrent-batch", when: "a worker with several handlers takes a batch, and runs each key's messages in turn", measure: inAGroup(func(g *group) bool {
		return g.Concurrency > 1 && g.Prefetch > 1 && g.Buffered
	})},
	{name: "fifo-topic", when: "a topic feeds a FIFO queue", measure: inAGroup(func(g *group) bool {
		queue, _ := g.Sharing.(engine.Competing)
		return queue.KeyLock == engine.BatchPerKey
	})},
	{name: "mapping-filter", when: "a function's own queue is given a filter", measure: inAGroup(func(g *group) bool {
		return !g.Topic.Set.Has(settings.Filter) && slices.ContainsFunc(g.spec().Bindings, func(b scenario.Binding) bool { return b.Filter != nil || b.Native["filter"] != nil })
	})},

	{name: "cluster-latency", when: "the network has a delay", measure: holds(func(u *usage) bool {
		return u.run.plan.Scenario.Cluster != nil && u.run.plan.Scenario.Cluster.Latency > 0
	})},
	{name: "node-fault", when: "a node dies", measure: hasEvent(scenario.KillNode, scenario.PowerCut)},
	{name: "power-cut", when: "a node loses power", measure: hasEvent(scenario.PowerCut)},
	{name: "isolation", when: "a node is cut off", measure: hasEvent(scenario.IsolateNode)},
	{name: "downtime-over", when: "the broker is down for a long time", measure: (*usage).downtime},
	{name: "long-downtime", when: "the broker is down for two minutes or more", measure: holds(func(u *usage) bool { return u.downtime() >= float64(longDowntime) })},
	{name: "unsent-over", when: "many bytes wait in a producer for the broker to come back", measure: func(u *usage) float64 {
		return ofProducers(func(p engine.ProducerPlan) float64 {
			return min(peakRate(p)*u.downtime()/float64(time.Second), float64(p.Count)) * sizeOf(p)
		})(u)
	}},
}

func findCircumstance(name string) *circumstance {
	for i := range circumstances {
		if circumstances[i].name == name {
			return &circumstances[i]
		}
	}
	return nil
}

// Circumstance words a value of not_modelled, as in "a worker crashes". It is empty
// for never, and needsLimit says that it compares the run with a fact's value.
func Circumstance(declared string) (when string, needsLimit, known bool) {
	name, _, _ := strings.Cut(declared, " ")
	if c := findCircumstance(name); c != nil {
		return c.when, c.hasLimit(), true
	}
	return "", false, false
}

func ofGroups(of func(*group) float64) func(*usage) float64 {
	return func(u *usage) (most float64) {
		for _, g := range u.groups {
			most = max(most, of(g))
		}
		return most
	}
}

func ofProducers(of func(engine.ProducerPlan) float64) func(*usage) float64 {
	return func(u *usage) (most float64) {
		for _, p := range u.producers {
			most = max(most, of(p))
		}
		return most
	}
}

func mostOf(of func(*group) int) func(*usage) float64 {
	return ofGroups(func(g *group) float64 { return float64(of(g)) })
}

func holds(is func(*usage) bool) func(*usage) float64 {
	return func(u *usage) float64 {
		if is(u) {
			return 1
		}
		return 0
	}
}

func inAGroup(is func(*group) bool) func(*usage) float64 {
	return holds(func(u *usage) bool { return u.any(is) })
}

func hasEvent(kinds ...scenario.Fault) func(*usage) float64 {
	return holds(func(u *usage) bool {
		return slices.ContainsFunc(u.run.plan.Scenario.Events, func(e scenario.Event) bool {
			return slices.Contains(kinds, e.Kind) && (e.Group == "" || u.any(func(g *group) bool { return g.Name == e.Group }))
		})
	})
}

func (u *usage) any(is func(*group) bool) bool { return slices.ContainsFunc(u.groups, is) }

func (u *usage) size() float64 { return ofProducers(sizeOf)(u) }

func (u *usage) backlog() float64 { return mostOf(func(g *group) int { return g.PeakBacklog })(u) }

func (u *usage) workers() (n float64) {
	for _, g := range u.groups {
		n += float64(g.result.PeakWorkers)
	}
	return n
}

func (u *usage) groupsOfATopic() float64 {
	readers := make([]int, len(u.run.plan.Topics))
	for _, g := range u.groups {
		readers[g.Bindings[0].Topic]++
	}
	return float64(slices.Max(readers))
}

// downtime is the longest that the broker took no writes, in nanoseconds.
func (u *usage) downtime() float64 {
	longest := u.run.Result.UnavailableMS * float64(time.Millisecond)
	for _, e := range u.run.plan.Scenario.Events {
		if e.Kind == scenario.Restart && e.For != nil {
			longest = max(longest, float64(*e.For))
		}
	}
	return longest
}

func sizeOf(p engine.ProducerPlan) float64 {
	if p.Size == nil {
		return 0
	}
	return float64(*p.Size)
}

// peakRate is the most messages that a producer sends in a second. A burst has all of its own in one.
func peakRate(p engine.ProducerPlan) (peak float64) {
	if p.Rate == nil {
		return float64(p.Count)
	}
	for _, s := range p.Segments() {
		peak = max(peak, s.From, s.To)
	}
	return min(peak, float64(p.Count))
}

func bytesOfAKey(p engine.ProducerPlan) float64 {
	if p.Keys == nil {
		return 0
	}
	return peakRate(p) * sizeOf(p) / float64(max(len(p.Keys.List), p.Keys.Count, 1))
}

func (g *group) spec() *scenario.Group {
	return &g.run.plan.Scenario.Groups[slices.Index(g.run.plan.Groups, g.Group)]
}

func (g *group) filterLength() (longest float64) {
	for _, b := range g.spec().Bindings {
		text, isText := b.Native["filter"].(string)
		if !isText {
			compact, _ := json.Marshal(b.Native["filter"])
			text = string(compact)
		}
		longest = max(longest, float64(len([]rune(text))))
	}
	return longest
}

// longestWait is in nanoseconds. A message that was never handled counts from the group's last arrival.
func (g *group) longestWait() float64 {
	if g.result.Held+g.Events[engine.Lose][engine.Retention] > 0 {
		return float64(g.run.EndedAt - g.LastArrival)
	}
	return g.result.LatencyMS.Max * float64(time.Millisecond)
}
