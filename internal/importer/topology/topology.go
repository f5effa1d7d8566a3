// Package topology is what every reader fills in: the topics, groups and bindings that files
// describe, with the file and line of each setting. It adds a light workload, since no file states
// one, and yields a scenario.
package topology

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Topology is what some files say about messaging, in a scenario's terms.
type Topology struct {
	// Format is that of the files, or Mixed.
	Format string
	// Title names the format in a sentence, as in "a CloudFormation template".
	Title string
	// Sources are the names of the files that were read.
	Sources []string
	// VHost is the RabbitMQ virtual host that was read, and VHosts all those with queues.
	VHost  string
	VHosts []string

	Topics    []*Topic
	Groups    []*Group
	Producers []*Producer
	// Notes are warnings about what could not be resolved or modelled.
	Notes diag.List
	// Problems are values that cannot be read. Each makes its file a broken one.
	Problems diag.List
	// Flaws are faults of the wiring, which show without a run.
	Flaws []*Flaw
	// Queues finds a group by the name that a consumer would use, after its family and a slash.
	Queues Index[*Group]

	// Pos returns where a node is written.
	Pos func(*node) diag.Pos

	brokers *catalog.Catalog
	taken   map[string]int
	noted   map[diag.Problem]bool
	// read holds the keys that a reader has looked up, so that the others can be listed.
	read map[*node]bool
	// entered holds those of them under which a reader has looked for another key.
	entered map[*node]bool
}

// Mixed is the format of a topology that was read from files of several formats.
const Mixed = "mixed"

// The families of broker, which start the names in Topology.Queues.
const (
	Kafka     = "kafka"
	RabbitMQ  = "rabbitmq"
	JetStream = "jetstream"
	SQS       = "sqs"
	PubSub    = "google-pubsub"
)

// New returns an empty topology for readers to fill in.
func New(brokers *catalog.Catalog, pos func(*node) diag.Pos) *Topology {
	return &Topology{brokers: brokers, Pos: pos, taken: map[string]int{}, noted: map[diag.Problem]bool{}, read: map[*node]bool{}, entered: map[*node]bool{}}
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
	// Nodes is the size of the cluster that holds it, and Replicas its copies. Each is 0 if the files do not say.
	Nodes, Replicas int
	// Senders are the applications that publish to it, each with its settings as a producer.
	Senders []*Part
}

// Group is a queue, a subscription or a consumer.
type Group struct {
	Part
	// Elsewhere says that the file only refers to it, so its settings are guesses.
	Elsewhere bool

	// Caveat, if set, is a sentence that says why the files may not be the whole truth about it.
	// No finding of a trial is then serious.
	Caveat string
	// InCode says that the consumer's code decides what follows a failure, and the files do not.
	InCode bool
	// Kind, for RabbitMQ, is the type of queue, and Unruled says that no policy applies to it.
	Kind    string
	Unruled bool

	// Rollout is not nil if a workload runs it. It holds the keys of a deploy event that the files set.
	Rollout map[string]any

	// Idle, if set, says why the group is taken to have no workers.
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
	// Pattern is a subject pattern, and Native holds a filter in the broker's own language.
	Pattern *string
	Native  *node
	// Passes is nil if every message does.
	Passes filter.Filter
	// Sample is a message that passes, or nil if none was found.
	Sample *filter.Message
	// Quiet carries only what other groups give up, so it gets no producer.
	Quiet bool
	// Key, if set, is the one ordering key that every message gets on this route.
	Key string
	// Spread says that a hash of the subject picks among the bindings, so that it takes several subjects to reach this one.
	Spread bool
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

// Put adds a setting that no single field of a file gives. It replaces an earlier value of the key.
func (p *Part) Put(key string, value *node, comment string) {
	p.Remove(key)
	p.settings = append(p.settings, setting{key, value, comment})
}

// Remove takes a setting out again.
func (p *Part) Remove(key string) {
	p.settings = slices.DeleteFunc(p.settings, func(s setting) bool { return s.key == key })
}

// Value returns a setting as the scenario will have it, or "" if it is not set.
func (p *Part) Value(key string) string {
	if i := slices.IndexFunc(p.settings, func(s setting) bool { return s.key == key }); i >= 0 {
		return p.settings[i].value.Value
	}
	return ""
}

// Count is Value for a whole number. It returns 0 if the setting is not set.
func (p *Part) Count(key string) int {
	n, _ := strconv.Atoi(p.Value(key))
	return n
}

// Note lists something that could not be resolved or modelled. A repeated note is dropped.
func (t *Topology) Note(at Place, what, remedy string) {
	n := diag.Problem{Pos: at.Pos, What: OneLine(what), Remedy: remedy, Warning: true}
	if !t.noted[n] {
		t.noted[n] = true
		t.Notes = append(t.Notes, n)
	}
}

// Fail records a value that cannot be read, which makes its file a broken one.
func (t *Topology) Fail(at Place, what, remedy string) {
	if p := (diag.Problem{Pos: at.Pos, What: OneLine(what), Remedy: remedy}); !t.noted[p] {
		t.noted[p] = true
		t.Problems = append(t.Problems, p)
	}
}

// DefaultOf returns a broker's default for a setting, as a scenario writes it.
func (t *Topology) DefaultOf(broker, key string) string {
	if fact := t.brokers.Fact(broker, key); fact != nil {
		return fact.Value
	}
	return ""
}

// VersionOf returns the release of a broker whose defaults the broker data holds.
func (t *Topology) VersionOf(broker string) string {
	if b := t.brokers.Get(broker); b != nil {
		return b.Version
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
