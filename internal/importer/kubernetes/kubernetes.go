// Package kubernetes reads manifests: the resources of Strimzi, of RabbitMQ's operators, of NACK
// and of KEDA, and the workloads that consume. It never reads a Secret.
package kubernetes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/nats"
	"github.com/brokerlab-dev/brokerlab/internal/importer/rabbitmq"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// Detect reports whether a document is a manifest.
func Detect(root *node) bool {
	return yamlfile.String(yamlfile.Get(root, "apiVersion")) != "" && yamlfile.String(yamlfile.Get(root, "kind")) != ""
}

// object is one resource.
type object struct {
	*topology.Topology
	root                         *node
	group, kind, name, namespace string
	at                           topology.Place
}

func (o *object) spec() *node { return yamlfile.Get(o.root, "spec") }

// get looks up a field of the spec.
func (o *object) get(path ...string) topology.Field { return o.Field(o.at, o.spec(), path...) }

func (o *object) text(path ...string) string { return yamlfile.String(yamlfile.Get(o.root, path...)) }

// Manifests holds the objects of all the files.
type Manifests struct {
	objects []*object
}

// modelled spells the kinds that are read, so that one in another letter case is not passed over.
var modelled = append(topology.SortedKeys(rabbitLists), strings.Fields(`Kafka KafkaNodePool KafkaTopic RabbitmqCluster
	Stream Consumer ScaledObject HorizontalPodAutoscaler Deployment StatefulSet Rollout ConfigMap`)...)

// Add adds a document, which may be a list of objects.
func (m *Manifests) Add(t *topology.Topology, root *node) {
	o := &object{Topology: t, root: root}
	o.group, _, _ = strings.Cut(o.text("apiVersion"), "/")
	o.kind, o.name, o.namespace = o.text("kind"), o.text("metadata", "name"), o.text("metadata", "namespace")
	if i := slices.IndexFunc(modelled, func(kind string) bool { return strings.EqualFold(kind, o.kind) }); i >= 0 {
		o.kind = modelled[i]
	}
	o.at = t.Place(root, o.kind+" "+o.name)
	if m.objects = append(m.objects, o); strings.HasSuffix(o.kind, "List") {
		for _, item := range yamlfile.Items(yamlfile.Get(root, "items")) {
			m.Add(t, item)
		}
	}
}

func (m *Manifests) each(group string, kinds ...string) (found []*object) {
	for _, o := range m.objects {
		if o.group == group && slices.Contains(kinds, o.kind) {
			found = append(found, o)
		}
	}
	return found
}

// index returns the objects of some kinds by name.
func (m *Manifests) index(group string, kinds ...string) *topology.Index[*object] {
	index := &topology.Index[*object]{}
	for _, o := range m.each(group, kinds...) {
		index.Add(o.name, o.at.File, o)
	}
	return index
}

// AddJetStream adds NACK's streams and consumers to the others.
func (m *Manifests) AddJetStream(to *nats.Configs) {
	for _, o := range m.each("jetstream.nats.io", "Stream", "Consumer") {
		switch {
		case !yamlfile.IsMap(o.spec()):
			o.Fail(o.at, o.at.Of+" has no spec", "add one")
		case o.kind == "Stream":
			to.Streams = append(to.Streams, nats.Config{Node: o.spec(), Name: cmp.Or(o.text("spec", "name"), o.name), NACK: true})
		default:
			to.Consumers = append(to.Consumers, nats.Config{
				Node: o.spec(), Name: cmp.Or(o.text("spec", "durableName"), o.name), Stream: o.text("spec", "streamName"), NACK: true,
			})
		}
	}
}

var rabbitLists = map[string]string{
	"Vhost": "vhosts", "Exchange": "exchanges", "Queue": "queues", "Binding": "bindings", "Policy": "policies", "OperatorPolicy": rabbitmq.OperatorPolicies,
	"Shovel": "shovels",
}

// RabbitMQ returns what the topology operator would declare in each cluster.
func (m *Manifests) RabbitMQ() (all []*rabbitmq.Definitions) {
	clusters, byCluster := m.index("rabbitmq.com", "RabbitmqCluster"), map[string]*rabbitmq.Definitions{}
	for _, o := range m.each("rabbitmq.com", topology.SortedKeys(rabbitLists)...) {
		if !yamlfile.IsMap(o.spec()) {
			o.Fail(o.at, o.at.Of+" has no spec", "add one")
			continue
		}
		if o.kind != "Binding" && o.text("spec", "name") == "" {
			o.Note(o.at, o.at.Of+" has no spec.name, so it is taken for a patch, which is not applied", "audit the output of kustomize build")
			continue
		}
		// Namespaces are often added when the manifests are applied, so only the cluster's name is compared.
		name := cmp.Or(o.text("spec", "rabbitmqClusterReference", "name"), o.text("spec", "rabbitmqClusterReference", "connectionSecret", "name"))
		ds := byCluster[name]
		if ds == nil {
			ds = &rabbitmq.Definitions{Start: o.at, Operator: true, Lists: map[string][]*node{}}
			if cluster := clusters.Nearest(name, o.at.File); cluster != nil {
				nodes, _ := o.Number(cluster.get("replicas"))
				ds.Nodes, ds.Version = int(min(nodes, mostNodes)), imageVersion(cluster.get("image"))
			}
			byCluster[name], all = ds, append(all, ds)
		}
		ds.Lists[rabbitLists[o.kind]] = append(ds.Lists[rabbitLists[o.kind]], o.spec())
	}
	return all
}

// mostNodes is the largest cluster that a scenario can have.
const mostNodes = 100

// imageVersion returns the field with the version from an image's tag, as in rabbitmq:3.13.7-management.
func imageVersion(image topology.Field) topology.Field {
	name, _, _ := strings.Cut(image.Text(), "@")
	tag := name[strings.LastIndexByte(name, ':')+1:]
	tag = tag[:len(tag)-len(strings.TrimLeft(tag, "0123456789."))]
	if !strings.Contains(strings.Trim(tag, "."), ".") {
		return topology.Field{}
	}
	image.Value = topology.Text(strings.Trim(tag, "."))
	return image
}

// unmodelled lists the kinds, by API group, that concern messaging and have no model. "*" is every kind.
var unmodelled = map[string]string{
	"kafka.strimzi.io": "KafkaConnect KafkaConnector KafkaMirrorMaker KafkaMirrorMaker2 KafkaBridge", "rabbitmq.com": "Shovel Federation SuperStream",
	"jetstream.nats.io": "KeyValue ObjectStore StreamTemplate", "keda.sh": "ScaledJob", "platform.confluent.io": "Kafka KafkaTopic", "cluster.redpanda.com": "Topic",
	"eventing.knative.dev": "*", "sources.knative.dev": "KafkaSource RabbitmqSource", "pubsub.cnrm.cloud.google.com": "*", "resource.streamnative.io": "PulsarTopic",
	"sqs.services.k8s.aws": "*", "sns.services.k8s.aws": "*", "sqs.aws.upbound.io": "*", "sns.aws.upbound.io": "*", "sqs.aws.crossplane.io": "*",
}

// NoteUnmodelled lists the objects that concern messaging and have no model.
func (m *Manifests) NoteUnmodelled() {
	for _, o := range m.objects {
		if kinds := strings.Fields(unmodelled[o.group]); slices.Contains(kinds, o.kind) || slices.Contains(kinds, "*") {
			o.Note(o.at, o.at.Of+" is not modelled", "the scenario runs without it")
		}
	}
}
