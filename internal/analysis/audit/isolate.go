package audit

import (
	"slices"
	"strings"
	"sync"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// manyGroups is where it starts to pay to leave out of a trial all that plays
// no part. Without that, an audit's time would grow with the square of their number.
const manyGroups = 16

// survey is what a run without faults shows of each group, by its name.
type survey struct {
	*result.Result
	firstRuns map[string]result.Event
	// producers holds the numbers of those that reach a group.
	producers map[string]map[int]bool
}

func (a *Audit) survey(s *scenario.Scenario) (found survey, err error) {
	found = survey{firstRuns: map[string]result.Event{}, producers: map[string]map[int]bool{}}
	senders := map[int]int{}
	found.Result, err = a.run(s, 0, func(e *result.Event) {
		switch e.Kind {
		case result.Publish:
			if e.Producer > 0 {
				senders[e.Message] = e.Producer
			}
		case result.Copy:
			if found.producers[e.Group] == nil {
				found.producers[e.Group] = map[int]bool{}
			}
			found.producers[e.Group][senders[e.Message]] = true
		case result.Start:
			if _, seen := found.firstRuns[e.Group]; !seen {
				found.firstRuns[e.Group] = *e
			}
		}
	})
	return found, err
}

// scope is the scenario that a trial changes: the whole of it, which the user can replay, or the
// part that concerns one group, which is what runs. Messages and groups have other numbers in a part.
type scope struct {
	*scenario.Scenario
	// path is that of the group under trial, as --set spells it.
	path string
	// calm runs the scenario as it is, and burst with all messages sent at once. Each runs only once.
	calm, burst func() (survey, error)
}

func (a *Audit) newScope(s *scenario.Scenario) scope {
	return scope{
		Scenario: s,
		calm:     sync.OnceValues(func() (survey, error) { return a.survey(s) }),
		burst: sync.OnceValues(func() (survey, error) {
			atOnce, err := s.With(sendAtOnce...)
			if err != nil {
				return survey{}, err
			}
			return a.survey(atOnce)
		}),
	}
}

// change sets one key of the group under trial.
func (in *scope) change(key string, value any) scenario.Change {
	return scenario.Change{Path: in.path + "." + key, Value: value}
}

// scopes returns the whole scenario and the group's part of it.
func (g *subject) scopes() (whole, part scope) {
	whole = g.audit.whole
	if whole.path = g.Set.Path; len(whole.Groups) <= manyGroups {
		return whole, whole
	}
	part = g.audit.newScope(g.isolate(whole.Scenario))
	part.path = "groups." + g.Name
	return whole, part
}

// isolate keeps g, the groups that may feed it or take its dead letters, and the producers and topics that those need.
func (g *subject) isolate(s *scenario.Scenario) *scenario.Scenario {
	part := *s
	part.Groups, part.Producers = nil, nil
	downstream, topics := fedBy(s, s.Groups[g.index]), map[string]bool{}
	reaching := g.audit.baseline.producers[g.Name]
	for i, p := range s.Producers {
		// A message that a handler published has no producer of its own.
		if reaching[i+1] || reaching[0] {
			part.Producers, topics[p.Topic] = append(part.Producers, p), true
		}
	}
	takes := g.takesDeadLetters(&part, downstream)
	for i, other := range s.Groups {
		passesOn := other.Handler.Publish != "" || other.DeadLetter != nil && other.Workers != nil && *other.Workers == 0
		if i == g.index || passesOn || slices.ContainsFunc(other.Bindings, takes) {
			part.Groups = append(part.Groups, other)
			topics[other.Handler.Publish] = true
			for _, b := range other.Bindings {
				topics[b.Topic] = true
			}
			if other.DeadLetter != nil {
				topics[other.DeadLetter.Topic] = true
			}
		}
	}
	for _, t := range s.Topics {
		for _, b := range t.Bindings {
			topics[t.Name], topics[b.Topic] = true, true
		}
		if to := alternate(t); to != "" {
			topics[t.Name], topics[to] = true, true
		}
	}
	part.Topics = slices.DeleteFunc(slices.Clone(s.Topics), func(t scenario.Topic) bool { return !topics[t.Name] })
	return &part
}

// takesDeadLetters returns a test for the bindings that g's dead letters may pass.
// Hundreds of RabbitMQ queues can share one dead-letter exchange, each with a key of its own.
func (g *subject) takesDeadLetters(s *scenario.Scenario, downstream map[string]bool) func(scenario.Binding) bool {
	var subjects []string
	if own := g.Failure.DeadLetterSubject; own != nil {
		subjects = append(subjects, *own)
	}
	for _, p := range s.Producers {
		subjects = append(subjects, p.Subject)
	}
	return func(b scenario.Binding) bool {
		// An import writes a filter only where the broker heeds it.
		byKey := b.Filter != nil && g.audit.topology != nil
		return downstream[b.Topic] && (!byKey || slices.ContainsFunc(subjects, func(subject string) bool { return filter.Overlap(*b.Filter, subject) }))
	}
}

func alternate(t scenario.Topic) string {
	for name, value := range t.Native {
		if to, isText := value.(string); isText && strings.Contains(strings.ToLower(name), "alternate") {
			return to
		}
	}
	return ""
}

// fedBy returns the topics that the dead letters of some groups can reach.
func fedBy(s *scenario.Scenario, groups ...scenario.Group) map[string]bool {
	topics := map[string]bool{}
	for _, g := range groups {
		if d := g.DeadLetter; d != nil && d.Topic != "" {
			topics[d.Topic] = true
		}
	}
	for known := -1; known != len(topics); {
		known = len(topics)
		for _, t := range s.Topics {
			if reads(t.Bindings, topics) {
				topics[t.Name] = true
			}
			if to := alternate(t); to != "" && topics[t.Name] {
				topics[to] = true
			}
		}
	}
	return topics
}

func reads(bindings []scenario.Binding, topics map[string]bool) bool {
	return slices.ContainsFunc(bindings, func(b scenario.Binding) bool { return topics[b.Topic] })
}
