package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// wiring indexes how a scenario's topics and groups feed each other, so that finding one group's
// neighbours takes no longer in a large scenario than in a small one.
type wiring struct {
	topicAt, groupAt map[string]int
	// feeds holds the topics that a topic passes messages to, and needs those that must stay beside it.
	feeds, needs map[string][]string
	// byKey holds the readers that take one subject only. Thousands of RabbitMQ queues can share
	// one dead-letter exchange, each with a key of its own.
	byKey map[route][]int
	// byPattern holds the other readers of each topic.
	byPattern map[string][]reader
}

type route struct{ topic, subject string }

// reader is a group's binding. Its pattern is nil if any subject may pass.
type reader struct {
	group   int
	pattern *string
}

// newWiring heeds filters only in an import, which writes one only where the broker does.
func newWiring(s *scenario.Scenario, imported bool) wiring {
	w := wiring{
		topicAt: map[string]int{}, groupAt: map[string]int{}, feeds: map[string][]string{}, needs: map[string][]string{},
		byKey: map[route][]int{}, byPattern: map[string][]reader{},
	}
	connect := func(from, to string) {
		w.feeds[from], w.needs[to] = append(w.feeds[from], to), append(w.needs[to], from)
	}
	hashed := map[string]bool{}
	for i, t := range s.Topics {
		w.topicAt[t.Name], hashed[t.Name] = i, t.Native["type"] != nil
		for _, b := range t.Bindings {
			connect(b.Topic, t.Name)
		}
		if to := alternate(t); to != "" {
			connect(t.Name, to)
			w.needs[t.Name] = append(w.needs[t.Name], to)
		}
	}
	for i, g := range s.Groups {
		w.groupAt[g.Name] = i
		for _, b := range g.Bindings {
			switch {
			case b.Filter == nil || !imported || hashed[b.Topic]:
				w.byPattern[b.Topic] = append(w.byPattern[b.Topic], reader{i, nil})
			case strings.ContainsAny(*b.Filter, "*#>"):
				w.byPattern[b.Topic] = append(w.byPattern[b.Topic], reader{i, b.Filter})
			default:
				w.byKey[route{b.Topic, *b.Filter}] = append(w.byKey[route{b.Topic, *b.Filter}], i)
			}
		}
	}
	return w
}

func alternate(t scenario.Topic) string {
	for name, value := range t.Native {
		if to, isText := value.(string); isText && strings.Contains(strings.ToLower(name), "alternate") {
			return to
		}
	}
	return ""
}

// closure returns some topics, and all that the edges lead to from them.
func closure(topics []string, edges map[string][]string) map[string]bool {
	found := map[string]bool{}
	for ; len(topics) > 0; topics = topics[1:] {
		if name := topics[0]; name != "" && !found[name] {
			found[name], topics = true, append(topics, edges[name]...)
		}
	}
	return found
}

// fedBy returns the topics that the dead letters of some groups can reach.
func (w *wiring) fedBy(groups ...scenario.Group) map[string]bool {
	var topics []string
	for _, g := range groups {
		if g.DeadLetter != nil {
			topics = append(topics, g.DeadLetter.Topic)
		}
	}
	return closure(topics, w.feeds)
}

// withSources returns, in order, the numbers of some topics and of all that feed them.
func (w *wiring) withSources(topics []string) (numbers []int) {
	for name := range closure(topics, w.needs) {
		numbers = append(numbers, w.topicAt[name])
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// readers returns the groups that may take a message with one of the subjects from one of the topics.
func (w *wiring) readers(topics map[string]bool, subjects []string) (groups []int) {
	for _, topic := range slices.Sorted(maps.Keys(topics)) {
		for _, subject := range subjects {
			groups = append(groups, w.byKey[route{topic, subject}]...)
		}
		for _, r := range w.byPattern[topic] {
			if r.pattern == nil || slices.ContainsFunc(subjects, func(subject string) bool { return filter.Overlap(*r.pattern, subject) }) {
				groups = append(groups, r.group)
			}
		}
	}
	return groups
}

func reads(bindings []scenario.Binding, topics map[string]bool) bool {
	return slices.ContainsFunc(bindings, func(b scenario.Binding) bool { return topics[b.Topic] })
}
