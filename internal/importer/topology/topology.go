// Package topology is what every reader fills in: the topics, groups and bindings that files
// describe, with the file and line of each setting. It adds a light workload, since no file states
// one, and yields a scenario.
package topology

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Topology is what a file says about messaging, in a scenario's terms.
type Topology struct {
	Format string
	// VHost is the virtual host that was read, and VHosts all those with queues.
	VHost  string
	VHosts []string
	Topics []*Topic
	Groups []*Group
	// Notes are warnings about what could not be resolved or modelled.
	Notes diag.List
	// Flaws are faults of the wiring, which show without a run.
	Flaws []*Flaw

	brokers   *catalog.Catalog
	Title     string
	producers []*producer
	File      *yamlfile.File
	taken     map[string]int
	noted     map[diag.Problem]bool
}

// New returns an empty topology for a reader to fill in from a file.
func New(brokers *catalog.Catalog, file *yamlfile.File) *Topology {
	return &Topology{brokers: brokers, File: file, taken: map[string]int{}, noted: map[diag.Problem]bool{}}
}

// Part is what topics and groups have in common.
type Part struct {
	Name, Broker string
	// At is where the file declares it.
	At Place
	// Places says where each setting is, or would go, by its key in a scenario.
	Places map[string]Place

	Bindings []*Binding
	settings []setting
}

// Topic is an exchange, a topic, a bus or a stream, or the way into one queue.
type Topic struct {
	Part
	// Internal takes no messages from producers.
	Internal  bool
	Alternate *Topic
}

// Group is a queue, a subscription or a consumer.
type Group struct {
	Part
	// Elsewhere says that the file only refers to it, so its settings are guesses.
	Elsewhere bool

	// idle, if set, says why the group is taken to have no workers.
	Idle       string
	Lambda     bool
	Keyed      bool
	DeadLetter *Topic
	// DeadLetterRoute is where dead letters are sent on their way. Its hint says how to give them a reader.
	DeadLetterRoute Place
}

// Binding feeds a topic or a group from a topic.
type Binding struct {
	From *Topic
	At   Place
	// Pattern is a subject pattern, and native holds a filter in the broker's own language.
	Pattern *string
	Native  *node
	// Passes is nil if every message does.
	Passes filter.Filter
	// Sample is a message that passes, or nil if none was found.
	Sample *filter.Message
	// Quiet carries only what other groups give up, so it gets no producer.
	Quiet bool
}

// Accepts reports whether a message passes the binding.
func (b *Binding) Accepts(m filter.Message) bool { return b.Passes == nil || b.Passes(m) }

// setting is one line of the scenario. A key that starts with a section, as
// native.x or handler.time do, goes under it.
type setting struct {
	key     string
	value   *node
	comment string
}

// AddTopic adds a topic, with a number after its name if the name is taken.
func (t *Topology) AddTopic(name, broker string, at Place) *Topic {
	topic := &Topic{Part: Part{Name: t.unique("topic", name), Broker: broker, At: at, Places: map[string]Place{}}}
	t.Topics = append(t.Topics, topic)
	return topic
}

// AddGroup adds a group, with a number after its name if the name is taken.
func (t *Topology) AddGroup(name, broker string, at Place) *Group {
	group := &Group{Part: Part{Name: t.unique("group", name), Broker: broker, At: at, Places: map[string]Place{}}}
	t.Groups = append(t.Groups, group)
	return group
}

// unique returns a name that a scenario can hold and that no other of its kind has.
func (t *Topology) unique(kind, name string) string {
	const longest = 240
	name = strings.TrimSpace(OneLine(name))
	name = strings.TrimSpace(strings.ToValidUTF8(name[:min(len(name), longest)], ""))
	// dead_letter would read a topic named "no" as false.
	if _, isBool := yamlfile.ParseBool(name); name == "" || isBool && kind == "topic" {
		name = strings.TrimPrefix(name+"-"+kind, "-")
	}
	for candidate := name; ; {
		if t.taken[kind+candidate] == 0 {
			t.taken[kind+candidate] = 1
			return candidate
		}
		t.taken[kind+name]++
		candidate = name + "-" + strconv.Itoa(t.taken[kind+name])
	}
}

// Bind feeds p with all of a topic's messages, until the binding is given a filter.
func (p *Part) Bind(from *Topic, at Place) *Binding {
	b := &Binding{From: from, At: at, Sample: &filter.Message{}}
	p.Bindings = append(p.Bindings, b)
	return b
}

// Put adds a setting that no single field of the file gives.
func (p *Part) Put(key string, value *node, comment string) {
	p.settings = append(p.settings, setting{key, value, comment})
}

// Note lists something that could not be resolved or modelled. A repeated note is dropped.
func (t *Topology) Note(at Place, what, remedy string) {
	n := diag.Problem{Pos: at.Pos, What: OneLine(what), Remedy: remedy, Warning: true}
	if !t.noted[n] {
		t.noted[n] = true
		t.Notes = append(t.Notes, n)
	}
}

// DefaultOf returns a broker's default for a setting, as a scenario writes it.
func (t *Topology) DefaultOf(broker, key string) string {
	if fact := t.brokers.Fact(broker, key); fact != nil {
		return fact.Value
	}
	return ""
}

// OneLine makes text from the file fit to stand in a name or a comment.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, withoutCredentials(text))
}

// withoutCredentials removes the user and password of every URI in text.
func withoutCredentials(text string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "://")
		if !found {
			return out.String() + text
		}
		authority := rest
		if end := strings.IndexAny(rest, "/ "); end >= 0 {
			authority = rest[:end]
		}
		out.WriteString(before + "://")
		text = rest[strings.LastIndexByte(authority, '@')+1:]
	}
}

// ByKey lets only one routing key pass, as a direct exchange does.
func (b *Binding) ByKey(key string) {
	b.Pattern, b.Passes, b.Sample.Subject = &key, filter.Direct(key), key
}
