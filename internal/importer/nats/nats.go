// Package nats reads the configuration of JetStream streams and consumers, as the server prints it
// or as the resources of NACK, its Kubernetes controller, give it.
package nats

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// unrelated are the keys that do not change which messages are kept or delivered.
const unrelated = "name description metadata stream_name consumers compression placement allow_direct mirror_direct deny_* " +
	"sample_freq mem_storage account creds nkey servers tls* jsDomain prevent* "

// reader reads streams and consumers into a topology.
type reader struct{ *topology.Topology }

type stream struct {
	*topology.Topic
	config   Config
	subjects []string
	consumed bool
}

// Read adds the streams and their consumers to a topology.
func (cs *Configs) Read(into *topology.Topology) {
	t := reader{into}
	var streams []*stream
	var byName topology.Index[*stream]
	for _, c := range cs.Streams {
		file := t.Pos(c.Node).File
		if same := byName.Nearest(c.Name, file); same == nil || same.At.File != file {
			streams = append(streams, t.readStream(c))
			byName.Add(c.Name, file, streams[len(streams)-1])
		}
	}
	for _, c := range cs.Consumers {
		s := byName.Nearest(c.Stream, t.Pos(c.Node).File)
		if c.Stream == "" {
			s = t.streamFor(c, streams)
		}
		if s == nil {
			name := cmp.Or(c.Stream, "stream")
			at := t.Place(c.Node, "stream "+name)
			t.Note(at, "the stream of the consumer "+c.Name+" is not in the files, so it has the default settings", "give its configuration too")
			s = &stream{Topic: t.AddTopic(name, topology.JetStream, at)}
			streams = append(streams, s)
			byName.Add(c.Stream, at.File, s)
		}
		t.readConsumer(c, s)
	}
	for _, s := range streams {
		if !s.consumed {
			t.Note(s.At, "the files have no consumer of "+s.At.Of+", so one with the default settings is assumed", "give the consumers' configuration too")
			g := t.AddGroup(s.Name+"-consumer", topology.JetStream, s.At)
			g.Elsewhere = true
			g.Bind(s.Topic, s.At).Sample.Subject = s.subjectFor(">")
		}
	}
}

// field looks up a key by the server's name for it. Zero, like an empty text, means the default.
func (t reader) field(at topology.Place, c Config, path ...string) topology.Field {
	if c.NACK {
		path = slices.Clone(path)
		for i, key := range path {
			path[i] = cmp.Or(nackNames[key], camelCase(key))
		}
	}
	f := t.Field(at, c.Node, path...)
	if yamlfile.IsScalar(f.Value) && (f.Text() == "0" || f.Text() == "") {
		f.Given, f.Value = false, nil
	}
	return f
}

func camelCase(key string) string {
	words := strings.Split(key, "_")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}

// setSpan reads nanoseconds, or a duration with its unit as NACK has them.
func (t reader) setSpan(p *topology.Part, c Config, key string, f topology.Field) {
	if t.SetSpan(p, key, f, time.Nanosecond); c.NACK {
		p.Places[key] = f.Place // a fix then gives a duration too
	}
}

func (t reader) filters(at topology.Place, c Config) (topology.Field, []string) {
	one, many := t.field(at, c, "filter_subject"), t.field(at, c, "filter_subjects")
	return one.Or(many), topology.Texts(one.Value, many.Value)
}

// streamFor finds the stream of a consumer that does not name one: the nearest that has its
// subjects, and in one file the last before it.
func (t reader) streamFor(c Config, streams []*stream) *stream {
	at := t.Place(c.Node, "")
	_, patterns := t.filters(at, c)
	pattern := append(patterns, ">")[0]
	fitting := slices.DeleteFunc(slices.Clone(streams), func(s *stream) bool { return len(streams) > 1 && s.subjectFor(pattern) == "" })
	if len(fitting) == 0 {
		return nil
	}
	found := fitting[0]
	for _, s := range fitting {
		if s.At.File == at.File && s.At.Line <= at.Line || topology.SharedSteps(s.At.File, at.File) > topology.SharedSteps(found.At.File, at.File) {
			found = s
		}
	}
	if len(fitting) > 1 {
		t.Note(at, "the consumer "+c.Name+" names no stream, and is taken to read "+found.Name, "add stream_name to it")
	}
	return found
}

// subjectFor returns a subject of the stream that passes a consumer's filter, or "".
func (s *stream) subjectFor(pattern string) string {
	amqp := func(p string) string {
		if strings.HasSuffix("."+p, ".>") {
			return strings.TrimSuffix(p, ">") + "*.#"
		}
		return p
	}
	for _, subject := range s.subjects {
		if filter.Overlap(amqp(subject), amqp(pattern)) {
			return topology.SubjectFor(topology.Meet(amqp(subject), amqp(pattern)), "#")
		}
	}
	if len(s.subjects) == 0 {
		return topology.SubjectFor(pattern, ">")
	}
	return ""
}

func (t reader) readStream(c Config) *stream {
	name := cmp.Or(c.Name, "stream")
	at := t.Place(c.Node, "stream "+name)
	get := func(key string) topology.Field { return t.field(at, c, key) }
	s := &stream{Topic: t.AddTopic(name, topology.JetStream, at), config: c, subjects: topology.Texts(get("subjects").Value)}
	if get("max_age").IsSet() {
		t.setSpan(&s.Part, c, "retention", get("max_age"))
	}
	if get("max_msgs").IsSet() {
		t.SetCount(&s.Part, "max_length", get("max_msgs"))
	}
	if s.Places["overflow"] = get("discard").Hinted(`"new"`).Place; t.Choice(get("discard"), "old", "new") == "new" {
		s.Set("overflow", get("discard"), "reject-publish")
	}
	t.setSpan(&s.Part, c, "dedup_window", get("duplicate_window"))
	if policy := t.Choice(get("retention"), "limits", "interest", "workqueue"); policy != "" && policy != "limits" {
		s.Set("native.Retention", get("retention"), policy)
	}
	if storage := get("storage"); t.Choice(storage, "file", "memory") == "memory" || c.NACK && !storage.Given {
		s.Set("native.Storage", storage, "memory")
		text := "The stream " + s.Name + " is kept in memory, and is lost when its servers restart."
		if !storage.Given {
			text += " Memory is NACK's default."
		}
		t.AddFlaw(storage.Place, topology.NotDurable, "", text, `Set storage of `+at.Of+` to "file".`)
	}
	replicas := get("num_replicas")
	if n, _ := t.Number(replicas); n > mostReplicas {
		t.AddFlaw(replicas.Place, topology.Refused, "", "JetStream refuses a stream with more than 5 replicas.", "Set "+replicas.Name+" of "+at.Of+" to 3 or 5.")
	} else if n > 1 {
		t.SetCount(&s.Part, "replicas", replicas)
		s.Nodes = int(n)
	}
	get("consumer_limits") // each consumer reads these
	t.ListUnread(at, c.Node, unrelated)
	return s
}

const mostReplicas = 5
