package importer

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
	Flaws []Flaw

	brokers   *catalog.Catalog
	title     string
	producers []*producer
	file      *yamlfile.File
	taken     map[string]int
	noted     map[diag.Problem]bool
}

// Flaw is a fault that the file shows by itself.
type Flaw struct {
	diag.Pos
	ID, Group, Text, Fix, Guide string
}

// part is what topics and groups have in common.
type part struct {
	Name, Broker string
	// At is where the file declares it.
	At Place
	// Places says where each setting is, or would go, by its key in a scenario.
	Places map[string]Place

	bindings []*binding
	settings []setting
}

// Topic is an exchange, a topic, a bus or a stream, or the way into one queue.
type Topic struct {
	part
	// internal takes no messages from producers.
	internal  bool
	alternate *Topic
}

// Group is a queue, a subscription or a consumer.
type Group struct {
	part
	// Elsewhere says that the file only refers to it, so its settings are guesses.
	Elsewhere bool

	// idle, if set, says why the group is taken to have no workers.
	idle       string
	lambda     bool
	keyed      bool
	deadLetter *Topic
}

// binding feeds a topic or a group from a topic.
type binding struct {
	from *Topic
	at   Place
	// pattern is a subject pattern, and native holds a filter in the broker's own language.
	pattern *string
	native  *node
	// passes is nil if every message does.
	passes filter.Filter
	// sample is a message that passes, or nil if none was found.
	sample *filter.Message
	// quiet carries only what other groups give up, so it gets no producer.
	quiet bool
}

func (b *binding) accepts(m filter.Message) bool { return b.passes == nil || b.passes(m) }

// setting is one line of the scenario. A key that starts with a section, as
// native.x or handler.time do, goes under it.
type setting struct {
	key     string
	value   *node
	comment string
}

func (t *Topology) addTopic(name, broker string, at Place) *Topic {
	topic := &Topic{part: part{Name: t.unique("topic", name), Broker: broker, At: at, Places: map[string]Place{}}}
	t.Topics = append(t.Topics, topic)
	return topic
}

func (t *Topology) addGroup(name, broker string, at Place) *Group {
	group := &Group{part: part{Name: t.unique("group", name), Broker: broker, At: at, Places: map[string]Place{}}}
	t.Groups = append(t.Groups, group)
	return group
}

// unique returns a name that a scenario can hold and that no other of its kind has.
func (t *Topology) unique(kind, name string) string {
	const longest = 240
	name = strings.TrimSpace(oneLine(name))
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

// bind feeds p with all of a topic's messages, until the binding is given a filter.
func (p *part) bind(from *Topic, at Place) *binding {
	b := &binding{from: from, at: at, sample: &filter.Message{}}
	p.bindings = append(p.bindings, b)
	return b
}

func (p *part) put(key string, value *node, comment string) {
	p.settings = append(p.settings, setting{key, value, comment})
}

func (t *Topology) note(at Place, what, remedy string) {
	n := diag.Problem{Pos: at.Pos, What: oneLine(what), Remedy: remedy, Warning: true}
	if !t.noted[n] {
		t.noted[n] = true
		t.Notes = append(t.Notes, n)
	}
}

func (t *Topology) flaw(at Place, id, group, text, fix, guide string) {
	t.Flaws = append(t.Flaws, Flaw{Pos: at.Pos, ID: id, Group: group, Text: oneLine(text), Fix: oneLine(fix), Guide: guide})
}

// defaultOf returns a broker's default for a setting, as a scenario writes it.
func (t *Topology) defaultOf(broker, key string) string {
	if fact := t.brokers.Fact(broker, key); fact != nil {
		return fact.Value
	}
	return ""
}

// oneLine makes text from the file fit to stand in a name or a comment.
func oneLine(text string) string {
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
