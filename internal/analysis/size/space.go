package size

import (
	"math"
	"slices"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// role is what a knob sets.
type role uint8

const (
	workers  role = iota // or the autoscaler's max
	floor                // the autoscaler's min
	prefetch             // or a function's batch
	partitions
)

// knob is one setting that the search may change, within the broker's limits.
type knob struct {
	role        role
	group       *broker.Group // for partitions, the first that reads the topic
	spec        *scenario.Group
	least, most int
	// written is the value that the scenario has, or the broker's default.
	written int
}

// setup has a value for each knob. Partitions below 0 follow the workers: -2 gives each handler two.
type setup []int

func (s setup) with(knob, value int) setup {
	s = slices.Clone(s)
	s[knob] = value
	return s
}

// space is every set-up of one scenario on one broker.
type space struct {
	base *scenario.Scenario
	// fixed is the change of broker, if there is one.
	fixed []scenario.Change
	plan  *plan.Plan
	knobs []knob
}

func newSpace(brokers *catalog.Catalog, s *scenario.Scenario, id string) (sp *space, err error) {
	sp = &space{base: s}
	// A scenario may have its broker from a flag, and then the set-up must name it too.
	if id != s.Broker || s.Pos("broker").File == scenario.ChangesFile {
		sp.fixed = []scenario.Change{{Path: "broker", Value: id}}
		if sp.base, err = s.With(sp.fixed...); err != nil {
			return nil, err
		}
	}
	if sp.plan, err = plan.New(brokers, sp.base); err != nil {
		return nil, err
	}
	for i, g := range sp.plan.Groups {
		// A group with no workers is there to hold messages.
		if spec := &sp.base.Groups[i]; g.Workers > 0 || spec.Autoscale != nil {
			sp.addGroup(g, spec)
		}
	}
	return sp, nil
}

func (sp *space) addGroup(g *broker.Group, spec *scenario.Group) {
	add := func(r role, written, least, most int) {
		sp.knobs = append(sp.knobs, knob{role: r, group: g, spec: spec, written: written, least: least, most: max(most, least)})
	}
	least, most, messages := 1, scenario.MaxWorkers/len(sp.plan.Groups), 0
	for _, p := range sp.base.Producers {
		messages += p.Count
	}
	for _, e := range sp.base.Events {
		if e.Group == g.Name {
			least = max(least, e.Worker) // an event must find its worker
		}
	}
	if most = min(most, max(2*messages, 16)); g.Function != nil {
		low, high := g.Set.Bounds(settings.Workers)
		least, most = max(least, low), min(most, high, g.Function.Reserved)
	}
	if add(workers, g.Workers, least, most); isScaled(g, spec) {
		add(floor, spec.Autoscale.Min, 0, most)
	}
	if key := g.Key(settings.Prefetch); g.Set.Has(key) && (g.Function == nil || len(g.Lease.Timeouts) > 0) {
		low, high := g.Set.Bounds(key)
		if g.Function != nil {
			high = min(high, max(g.Prefetch, unwindowedBatch))
		}
		add(prefetch, g.Prefetch, max(low, 1), high)
	}
	owned, _ := g.Sharing.(engine.Owned)
	if owned.Assign != nil && sp.find(partitions, g) < 0 {
		low, high := g.Topic.Set.Bounds(settings.Partitions)
		high = min(high, scenario.MaxPartitions/len(sp.plan.Topics))
		for _, e := range sp.base.Events {
			if e.Kind == scenario.AddPartitions && e.Topic == g.Topic.Name {
				high = min(high, e.To-1)
			}
		}
		add(partitions, g.Topic.Partitions, max(low, 1), high)
	}
}

// unwindowedBatch is the largest batch that a function gets without a batching window, which is not simulated.
const unwindowedBatch = 10

func isScaled(g *broker.Group, spec *scenario.Group) bool {
	return spec.Autoscale != nil && g.Function == nil
}

// find returns the place of a group's knob, or -1. The groups of a topic share its partitions.
func (sp *space) find(r role, g *broker.Group) int {
	return slices.IndexFunc(sp.knobs, func(k knob) bool { return k.role == r && (k.group == g || r == partitions && k.group.Topic == g.Topic) })
}

// start is the set-up with about as many handlers as the peak rate keeps busy.
func (sp *space) start() setup {
	const forABurst = 4
	rate := 0.0
	for _, p := range sp.base.Producers {
		if p.Rate != nil {
			rate += p.Rate.PerSecond()
		}
	}
	s := make(setup, len(sp.knobs))
	for i, k := range sp.knobs {
		switch times := k.group.Handler.Time.Values; {
		case k.role == prefetch:
			s[i] = k.written
		case k.role == partitions:
			s[i] = -1
		case len(times) == 0:
			s[i] = 1
		case rate == 0:
			s[i] = forABurst
		default:
			s[i] = int(min(math.Ceil(rate*times[0].Seconds()/float64(k.group.Concurrency)), float64(k.most)))
		}
	}
	return sp.bounded(s)
}

// bounded brings each value within its knob's limits, and an autoscaler's min down to its max.
func (sp *space) bounded(s setup) setup {
	s = slices.Clone(s)
	for i, k := range sp.knobs {
		if k.role != partitions || s[i] > 0 {
			s[i] = min(max(s[i], k.least), k.most)
		}
		if k.role == floor {
			s[i] = min(s[i], s[i-1])
		}
	}
	return s
}

// resolved gives a number to the partitions that follow the workers.
func (sp *space) resolved(s setup) setup {
	s = sp.bounded(s)
	for i, k := range sp.knobs {
		if k.role != partitions || s[i] > 0 {
			continue
		}
		handlers := 1
		for j, other := range sp.knobs {
			if other.role == workers && other.group.Topic == k.group.Topic {
				handlers = max(handlers, s[j]*other.group.Concurrency)
			}
		}
		s[i] *= -handlers
	}
	return sp.bounded(s)
}

// changes returns what makes a resolved set-up of the base scenario.
func (sp *space) changes(s setup) (changes []scenario.Change) {
	for i, k := range sp.knobs {
		g := k.group
		switch {
		case k.role == workers && isScaled(g, k.spec):
			changes = append(changes, scenario.Change{Path: g.Set.Path + ".autoscale.max", Value: s[i]})
			if atStart := min(max(k.written, s[i+1]), s[i]); atStart != k.written && g.Set.Given(settings.Workers) {
				changes = append(changes, g.Change(settings.Workers, atStart))
			}
		case k.role == workers:
			changes = append(changes, g.Change(settings.Workers, s[i]))
		case k.role == floor:
			changes = append(changes, scenario.Change{Path: g.Set.Path + ".autoscale.min", Value: s[i]})
		case k.role == partitions:
			changes = append(changes, g.Topic.Set.Change(settings.Partitions, s[i]))
		case s[i] != k.written:
			changes = append(changes, g.Change(settings.Prefetch, s[i]))
		}
	}
	return changes
}

// describe words a resolved set-up. It names the groups and topics only if there are several.
func (sp *space) describe(s setup) string {
	var parts []string
	for i, k := range sp.knobs {
		var part string
		g, owner := k.group, k.group.Name
		switch {
		case k.role == workers && isScaled(g, k.spec) && s[i] == s[i+1]:
			part = "a fixed " + words.Plural(s[i], "worker")
		case k.role == workers && isScaled(g, k.spec):
			part = strconv.Itoa(s[i+1]) + " to " + words.Plural(s[i], "worker")
		case k.role == workers && g.Function != nil:
			part = "up to " + words.Plural(s[i], "invocation") + " at once"
		case k.role == workers:
			part = words.Plural(s[i], "worker")
		case k.role == partitions:
			part, owner = words.Plural(s[i], "partition"), g.Topic.Name
		case k.role == prefetch && s[i] != k.written:
			part = g.Called(settings.Prefetch) + " " + words.Count(s[i])
		default:
			continue
		}
		if slices.ContainsFunc(sp.knobs, func(other knob) bool { return other.role == workers && other.group != g }) {
			part += " for " + owner
		}
		parts = append(parts, part)
	}
	if parts == nil {
		return "the scenario as it is"
	}
	return words.List(parts)
}

// alternatives lists the values that are worth trying for a prefetch or for partitions, the most promising first.
func (sp *space) alternatives(i int, s setup) (values []int) {
	k := sp.knobs[i]
	if k.role == prefetch {
		lean := k.group.Concurrency
		for _, v := range []int{lean, 10 * lean, 5 * lean, 2 * lean, k.written, 3 * lean, 4, 6, 7, 8, 9} {
			if v = min(max(v, k.least), k.most); !slices.Contains(values, v) {
				values = append(values, v)
			}
		}
		return values
	}
	// Which keys share a partition is luck, so every count near the number of handlers may be the best.
	const nearby = 24
	values = []int{-1, -2, k.written, -4, -3, -8}
	for n, fewest := 1, sp.resolved(s.with(i, -1))[i]; n <= nearby; n++ {
		values = append(values, fewest+n)
	}
	return values
}
