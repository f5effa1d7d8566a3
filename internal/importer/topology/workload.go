package topology

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// The workload that stands in for the one that no file states. It is light, so
// that what goes wrong is the topology's doing.
const (
	assumedCount   = "5"
	assumedRate    = "1/s"
	assumedWorkers = "2"
	assumedTime    = "100ms"
)

// Producer sends a few messages that pass some binding.
type Producer struct {
	// Sender is the application whose settings it has, or nil.
	Sender *Part

	topic   *Topic
	message filter.Message
	keys    []any
}

// AddSender adds an application that publishes to a topic, and returns it for its settings.
func (t *Topology) AddSender(to *Topic, name string, at Place) *Part {
	to.Senders = append(to.Senders, &Part{Name: OneLine(name), At: at, Places: map[string]Place{}})
	return to.Senders[len(to.Senders)-1]
}

// AddWorkload adds a producer for each binding, unless one already sends the same.
func (t *Topology) AddWorkload() {
	sent := map[string]bool{}
	keyed := map[*Topic]bool{}
	for _, g := range t.Groups {
		for _, b := range g.Bindings {
			keyed[b.From] = keyed[b.From] || g.Keyed
		}
	}
	send := func(topic *Topic, m filter.Message, key string) {
		id := fmt.Sprintf("%q %q %v %v %q", topic.Name, m.Subject, m.Headers, m.Body, key)
		if sent[id] {
			return
		}
		sent[id] = true
		p := Producer{topic: topic, message: m}
		if key != "" {
			p.keys = []any{key}
		} else if keyed[topic] {
			p.keys = []any{"a", "b"}
		}
		if len(topic.Senders) == 0 {
			t.Producers = append(t.Producers, &p)
		}
		for _, p.Sender = range topic.Senders {
			t.Producers = append(t.Producers, new(p))
		}
	}
	const subjectsPerShard = 12
	subjects := 0
	feed := func(p *Part) {
		for _, b := range p.Bindings {
			if b.Quiet {
				continue
			}
			if topic, m := entry(b); topic != nil && b.Spread {
				for range subjectsPerShard {
					subjects++
					send(topic, filter.Message{Subject: m.Subject + "-" + strconv.Itoa(subjects)}, "")
				}
			} else if topic != nil {
				send(topic, m, b.Key)
			} else {
				t.Note(b.At, "no message was found that reaches "+p.Name+" from "+b.From.Name, "add a producer to the scenario")
			}
		}
	}
	for _, topic := range t.Topics {
		feed(&topic.Part)
	}
	for _, g := range t.Groups {
		feed(&g.Part)
	}
	for _, topic := range t.Topics {
		if topic.Alternate != nil && !topic.Internal {
			send(topic, filter.Message{Subject: "unmatched"}, "")
		}
	}
}

// entry returns a topic that producers may use, and a message that gets from there through b.
func entry(b *Binding) (*Topic, filter.Message) {
	if b.Sample == nil {
		return nil, filter.Message{}
	}
	// Each path leads up from b through internal topics, each visited once.
	paths, seen := [][]*Binding{{b}}, map[*Binding]bool{b: true}
	for ; len(paths) > 0; paths = paths[1:] {
		path := paths[0]
		top := path[len(path)-1].From
		if !top.Internal {
			if m, ok := throughAll(path); ok {
				return top, m
			}
			continue
		}
		for _, above := range top.Bindings {
			if !seen[above] && above.Sample != nil {
				seen[above] = true
				paths = append(paths, append(slices.Clip(path), above))
			}
		}
	}
	return nil, filter.Message{}
}

// throughAll looks for a message that passes every binding of a path.
func throughAll(path []*Binding) (filter.Message, bool) {
	m := *path[0].Sample
	if len(path) > 1 {
		pattern := "#"
		m.Headers = map[string]any{}
		for _, b := range path {
			maps.Copy(m.Headers, b.Sample.Headers)
			if b.Pattern != nil {
				pattern = Meet(pattern, *b.Pattern)
			}
		}
		m.Subject = SubjectFor(pattern, "#")
	}
	return m, !slices.ContainsFunc(path, func(b *Binding) bool { return !b.Accepts(m) })
}

func (p *Producer) write() *node {
	n := yamlfile.NewMap()
	Add(n, "topic", Text(p.topic.Name))
	Add(n, "count", Word(assumedCount))
	Add(n, "rate", Word(assumedRate))
	if p.message.Subject != "" {
		Add(n, "subject", Text(p.message.Subject))
	}
	if p.keys != nil {
		Add(n, "keys", Data(p.keys))
	}
	if len(p.message.Headers) > 0 {
		Add(n, "headers", Data(p.message.Headers))
	}
	if p.message.Body != nil {
		Add(n, "body", Data(p.message.Body))
	}
	if p.Sender != nil {
		Add(n, "name", Text(p.Sender.Name))
		writeSettings(n, p.Sender.settings)
	}
	if p.message.Body != nil || p.Sender != nil {
		return n
	}
	return flow(n)
}

// NamedLike says that a word of name starts with one of the stems.
func NamedLike(name string, stems ...string) bool {
	var spaced strings.Builder
	last := ' '
	for _, r := range name {
		if !unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		if last = r; unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(" "+spaced.String()+" ", " "+stem) })
}

// NamedForDeadLetters reports whether a name is one that teams give to dead-letter queues.
func NamedForDeadLetters(name string) bool {
	return NamedLike(name, "dlq ", "dlx ", "dead ", "deadletter", "poison ", "parking ", "parkinglot ")
}

// The reasons for which a group is taken to have no workers.
const (
	HoldsDeadLetters = "it holds dead letters"
	HoldsUnrouted    = "it holds what no binding matches"
	HoldsUntilExpiry = "messages wait here until they expire"
)
