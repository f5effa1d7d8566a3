package nats

import (
	"cmp"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Config is the configuration of a stream or a consumer, wherever it stood.
type Config struct {
	Node *node
	// Name and Stream come from the configuration, or from what encloses it.
	Name, Stream string
	// NACK says that it has the names and the defaults of the Kubernetes controller.
	NACK bool
}

// Configs holds the streams and consumers of all the files.
type Configs struct{ Streams, Consumers []Config }

// nackNames holds the names of NACK that are not just the server's in camel case.
var nackNames = map[string]string{"num_replicas": "replicas", "discard_new_per_subject": "discardPerSubject"}

// Detect reports whether a document holds a stream or a consumer.
func Detect(root *node) bool {
	var found Configs
	found.Add(root)
	return len(found.Streams)+len(found.Consumers) > 0
}

// Add collects configurations from the shapes that the nats command and the
// server print: bare, under "config" as in an info, or in lists of either.
func (cs *Configs) Add(root *node) { cs.collect(root, "", "") }

func (cs *Configs) collect(n *node, name, stream string) {
	str := func(keys ...string) string { return yamlfile.String(yamlfile.Get(n, keys...)) }
	subjects := yamlfile.Get(n, "subjects")
	switch {
	case yamlfile.IsList(n):
		for _, item := range n.Content {
			cs.collect(item, "", stream)
		}
	case topology.HasAny(n, "ack_policy", "deliver_policy", "durable_name", "ack_wait", "max_deliver", "filter_subject", "filter_subjects"):
		cs.Consumers = append(cs.Consumers, Config{Node: n, Name: cmp.Or(str("durable_name"), str("name"), name), Stream: cmp.Or(str("stream_name"), stream)})
	case topology.HasAny(n, "max_msgs", "num_replicas", "duplicate_window") && topology.HasAny(n, "retention", "storage"),
		yamlfile.IsList(subjects) && topology.HasAny(n, "name", "retention", "storage") && yamlfile.IsScalar(topology.First(subjects)):
		cs.Streams = append(cs.Streams, Config{Node: n, Name: cmp.Or(str("name"), name)})
		cs.collect(yamlfile.Get(n, "consumers"), "", str("name"))
	case yamlfile.IsMap(n):
		cs.collect(yamlfile.Get(n, "config"), str("name"), cmp.Or(str("stream_name"), stream))
		for _, key := range []string{"streams", "consumers", "account_details", "stream_detail", "consumer_detail"} {
			cs.collect(yamlfile.Get(n, key), "", cmp.Or(str("config", "name"), stream))
		}
	}
}
