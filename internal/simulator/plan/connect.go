package plan

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

func (p *Plan) connectTopics() {
	for i, t := range p.Topics {
		for j, b := range p.Scenario.Topics[i].Bindings {
			t.Bindings = append(t.Bindings, p.bind(t.Set, "topics."+t.Name, j, b))
		}
		t.Set.Support(settings.Alternate)
		if name, given := t.Set.Raw(settings.Alternate).(string); given {
			index, known := p.topicIndex[name]
			if t.Alternate = index; !known {
				t.Set.Fail(settings.Alternate, "unknown topic "+yamlfile.Quote(name), diag.Suggest(name, slices.Sorted(maps.Keys(p.topicIndex))))
			}
		}
	}
}

func (p *Plan) connectGroups() {
	claimed := map[*broker.Topic][]claim{}
	for i, g := range p.Groups {
		spec := &p.Scenario.Groups[i]
		g.Set.Support(settings.Filter)
		for j, b := range spec.Bindings {
			if own := g.Set.Raw(settings.Filter); j == 0 && own != nil && b.Native["filter"] == nil {
				b.Native = scenario.Native{"filter": own}
			}
			bound := p.bind(g.Set, "groups."+g.Name, j, b)
			if t := p.topic(b.Topic); t.Exclusive {
				if mine := (claim{g, pattern(b)}); mine.isRefused(claimed[t]) {
					bound.Filter = func(filter.Message) bool { return false }
				} else {
					claimed[t] = append(claimed[t], mine)
				}
			}
			g.Bindings = append(g.Bindings, bound)
		}
		if spec.Handler.Publish != "" {
			g.PublishTo = p.topicIndex[spec.Handler.Publish]
		}
		p.connectDeadLetters(g)
		requirePositive(g, settings.Prefetch, g.Prefetch)
		requirePositive(g, settings.MaxDeliveries, g.Failure.MaxTries)
	}
}

func requirePositive(g *broker.Group, key settings.Key, n int) {
	if n < 1 {
		g.Set.Fail(g.Key(key), g.Called(key)+" is 0, so nothing would be delivered", "write 1 or more")
	}
}

// connectDeadLetters treats a native name that is not a topic of the scenario as a queue outside it.
func (p *Plan) connectDeadLetters(g *broker.Group) {
	_, name := g.Set.DeadLetter()
	if index, known := p.topicIndex[name]; known {
		g.Failure.DeadLetterTo = index
	} else if name == "" && g.Set.IsNative(settings.DeadLetter) && g.Failure.DeadLetterSubject != nil {
		g.Set.Fail(settings.DeadLetter, "the default exchange is not a topic here", "add a topic with routing: direct, bind the queue to it, and name that")
	}
}

// claim is the subjects that a group takes from a topic whose groups may not overlap.
type claim struct {
	group   *broker.Group
	pattern string
}

func pattern(b scenario.Binding) string {
	if own, ok := b.Native["filter"].(string); ok {
		return broker.SubjectPattern(own)
	}
	if b.Filter != nil {
		return broker.SubjectPattern(*b.Filter)
	}
	return "#"
}

func (c claim) isRefused(earlier []claim) bool {
	for _, other := range earlier {
		if other.group != c.group && filter.Overlap(c.pattern, other.pattern) {
			set := c.group.Set
			set.Note(settings.Refused, "%s refuses this %s, so it gets nothing: on a work queue its filter may not overlap that of %s.",
				set.Broker.Name, set.Term("group"), other.group.Name)
			return true
		}
	}
	return false
}

// bind reads a binding's filter in the language of the topic that it reads from.
func (p *Plan) bind(set *settings.Set, path string, i int, b scenario.Binding) engine.Binding {
	from := p.topic(b.Topic)
	bound := engine.Binding{Topic: p.topicIndex[b.Topic]}
	set.Support(settings.FilterScope)
	scope := broker.Scope{Routing: from.Routing, Target: set.Text(settings.FilterScope)}
	var own any
	for _, key := range slices.Sorted(maps.Keys(b.Native)) {
		switch setting, text := from.Set.Translate(key, b.Native[key]); {
		case strings.EqualFold(key, "filter") || setting == settings.Filter:
			own = b.Native[key]
		case setting == settings.FilterScope:
			scope.Target = cmp.Or(text, scope.Target)
		default:
			set.Note(settings.NoEffect, "%s changes nothing: a binding takes only a filter.", key)
		}
	}

	switch model := from.Model; {
	case from.Routing == "consistent-hash":
		bound.Filter = p.ringOf(from).join(own, b.Filter)
		return bound
	case own == nil && (b.Filter == nil || *b.Filter == "#" && from.Routing != "direct"):
		return bound
	case model.Filter == nil:
		set.Note(settings.NoEffect, "The filter changes nothing: %s cannot filter, so every message arrives and the handler must skip the rest.", from.Set.Broker.Name)
		return bound
	case own != nil:
		var err error
		if bound.Filter, err = model.Filter(own, scope); err != nil {
			problem := diag.From(err)[0]
			p.Problems.Add(p.Scenario.Pos(path+".bindings."+strconv.Itoa(i+1)+".native.filter"), problem.What, problem.Remedy)
		}
		if b.Filter != nil && bound.Filter != nil {
			set.Note(settings.NoEffect, "filter: %s changes nothing: the native filter takes its place.", *b.Filter)
		}
	case model.Pattern != nil:
		bound.Filter = model.Pattern(*b.Filter, scope)
	default:
		bound.Filter = filter.Topic(*b.Filter)
	}
	if bound.Filter == nil {
		set.Note(settings.NoEffect, "The filter changes nothing: a %s %s does not look at it, so every message arrives.", from.Routing, from.Set.Term("topic"))
	}
	return bound
}
