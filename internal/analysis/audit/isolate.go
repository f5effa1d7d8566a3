package audit

import (
	"maps"
	"slices"
	"sync"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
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
	// reached holds the groups that each producer reaches.
	reached  map[int][]string
	findings map[string][]result.Finding
}

func (a *Audit) survey(s *scenario.Scenario) (found survey, err error) {
	found = survey{firstRuns: map[string]result.Event{}, producers: map[string]map[int]bool{}, reached: map[int][]string{}, findings: map[string][]result.Finding{}}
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
			if sender := senders[e.Message]; !found.producers[e.Group][sender] {
				found.producers[e.Group][sender], found.reached[sender] = true, append(found.reached[sender], e.Group)
			}
		case result.Start:
			if _, seen := found.firstRuns[e.Group]; !seen {
				found.firstRuns[e.Group] = *e
			}
		}
	})
	if err == nil {
		for _, f := range found.Findings {
			found.findings[f.Group] = append(found.findings[f.Group], f)
		}
	}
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
	w, healthy := &g.audit.wiring, &g.audit.healthy
	part := *s
	part.Topics, part.Groups, part.Producers = nil, nil, nil
	groups, reaching := map[int]bool{g.index: true}, slices.Sorted(maps.Keys(healthy.producers[g.Name]))
	if healthy.producers[g.Name][0] { // a message that a handler published has no producer of its own
		reaching = slices.Sorted(maps.Keys(healthy.reached))
	}
	var topics, subjects []string
	for _, number := range reaching {
		for _, name := range healthy.reached[number] {
			if i := w.groupAt[name]; passesOn(s.Groups[i]) {
				groups[i] = true
			}
		}
		if number > 0 {
			p := s.Producers[number-1]
			part.Producers, topics, subjects = append(part.Producers, p), append(topics, p.Topic), append(subjects, p.Subject)
		}
	}
	for next := []int{g.index}; len(next) > 0; next = next[1:] {
		if own := g.audit.subjects[next[0]].Failure.DeadLetterSubject; own != nil {
			subjects = append(subjects, *own)
		}
		for _, i := range w.readers(w.fedBy(s.Groups[next[0]]), subjects) {
			if !groups[i] && passesOn(s.Groups[i]) {
				next = append(next, i)
			}
			groups[i] = true
		}
	}
	for _, i := range slices.Sorted(maps.Keys(groups)) {
		kept := s.Groups[i]
		part.Groups, topics = append(part.Groups, kept), append(topics, kept.Handler.Publish)
		for _, b := range kept.Bindings {
			topics = append(topics, b.Topic)
		}
		if kept.DeadLetter != nil {
			topics = append(topics, kept.DeadLetter.Topic)
		}
	}
	for _, i := range w.withSources(topics) {
		part.Topics = append(part.Topics, s.Topics[i])
	}
	return &part
}

// passesOn reports whether a group hands its messages to another topic when all is well.
func passesOn(g scenario.Group) bool {
	return g.Handler.Publish != "" || g.DeadLetter != nil && g.Workers != nil && *g.Workers == 0
}
