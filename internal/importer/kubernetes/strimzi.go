package kubernetes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

const strimzi = "kafka.strimzi.io"

// kafkaCluster is a Kafka resource. Its object is nil if the files do not have it.
type kafkaCluster struct {
	*object
	// brokers is 0 if their number is unknown.
	brokers int
}

// KafkaTopics adds Strimzi's topics to t, and returns them by their names in Kafka.
func (m *Manifests) KafkaTopics(t *topology.Topology) *topology.Index[*topology.Topic] {
	byName, clusters := &topology.Index[*topology.Topic]{}, m.index(strimzi, "Kafka")
	counted, used := map[*object]int{}, []*object{}
	for _, o := range m.each(strimzi, "KafkaTopic") {
		cluster := kafkaCluster{object: clusters.Nearest(clusterOf(o), o.at.File)}
		if _, seen := counted[cluster.object]; !seen && cluster.object != nil {
			counted[cluster.object], used = m.countBrokers(cluster.object), append(used, cluster.object)
		}
		cluster.brokers = counted[cluster.object]
		name := cmp.Or(o.get("topicName").Text(), o.name)
		if strings.HasPrefix(name, "__") {
			continue // Kafka's own, which the operator may have listed
		}
		topic := t.AddTopic(name, topology.Kafka, o.at)
		byName.Add(name, o.at.File, topic)
		readKafkaTopic(o, cluster, topic)
	}
	for _, cluster := range used {
		// The other settings are about the brokers themselves.
		for key := range yamlfile.Pairs(yamlfile.Get(cluster.spec(), "kafka", "config")) {
			if topology.NamedLike(key.Value, "retention", "flush", "lag", "session", "message max") && !slices.Contains(inherited, key.Value) {
				t.NotModelled(cluster.get("kafka", "config", key.Value))
			}
		}
	}
	return byName
}

// inherited are those of a cluster's settings with such names that its topics take on.
var inherited = []string{"log.retention.ms", "log.retention.minutes", "log.retention.hours", "message.max.bytes"}

func clusterOf(o *object) string { return o.text("metadata", "labels", "strimzi.io/cluster") }

// countBrokers counts the nodes of the pools that hold data, or else takes the cluster's own count.
func (m *Manifests) countBrokers(cluster *object) int {
	brokers, nearest := int64(0), 0
	pools := slices.DeleteFunc(m.each(strimzi, "KafkaNodePool"), func(pool *object) bool { return clusterOf(pool) != cluster.name })
	for _, pool := range pools {
		nearest = max(nearest, topology.SharedSteps(pool.at.File, cluster.at.File))
	}
	own := cluster.get("kafka", "replicas")
	for _, pool := range pools {
		// Pools further away belong to another cluster of the same name.
		if topology.SharedSteps(pool.at.File, cluster.at.File) == nearest && slices.Contains(topology.Texts(pool.get("roles").Value), "broker") &&
			(!own.Given || cluster.text("metadata", "annotations", "strimzi.io/node-pools") == "enabled") {
			n, known := pool.Number(pool.get("replicas"))
			if brokers += n; !known {
				return 0
			}
		}
	}
	if brokers == 0 {
		brokers, _ = cluster.Number(own)
	}
	return int(min(max(brokers, 0), mostNodes))
}

// inherit returns a topic's own setting, or else its cluster's. Without the cluster, one that the topic lacks is unknown.
func (c kafkaCluster) inherit(own topology.Field, key string) topology.Field {
	if c.object == nil {
		own.Unknown = own.Unknown || !own.Given
		return own
	}
	return own.Or(c.get("kafka", "config", key))
}

func readKafkaTopic(o *object, cluster kafkaCluster, topic *topology.Topic) {
	config := func(key, clusterKey string) topology.Field {
		if own := o.get("config", key); own.Given || cluster.object == nil {
			return own
		}
		return cluster.inherit(o.get("config", key), clusterKey)
	}
	o.SetCount(&topic.Part, "partitions", cluster.inherit(o.get("partitions"), "num.partitions"))
	retention, unit := config("retention.ms", "log.retention.ms"), time.Millisecond
	for i, coarser := range []time.Duration{time.Minute, time.Hour} {
		if !retention.Given && config("retention.ms", inherited[i+1]).Given {
			retention, unit = config("retention.ms", inherited[i+1]), coarser
		}
	}
	policy := config("cleanup.policy", "log.cleanup.policy")
	compact := o.Known(policy) && strings.Contains(policy.Text(), "compact")
	if compact {
		topic.Set("compact", policy, "true")
	}
	switch {
	case retention.Text() == "-1":
		topic.Set("retention", retention, "unlimited")
	case compact && !strings.Contains(policy.Text(), "delete"):
		topic.Set("retention", policy, "unlimited") // only the delete policy heeds retention.ms
	default:
		o.SetSpan(&topic.Part, "retention", retention, unit)
	}
	if size := config("max.message.bytes", "message.max.bytes"); o.Known(size) {
		n, _ := o.Number(size)
		topic.Set("native.max.message.bytes", size, strconv.FormatInt(n, 10))
	}
	readReplication(o, cluster, topic, config("unclean.leader.election.enable", "unclean.leader.election.enable"))
	o.ListUnread(o.at, o.spec(), "segment.* compression.* index.* preallocate file.delete.delay.ms")
}

func readReplication(o *object, cluster kafkaCluster, topic *topology.Topic, unclean topology.Field) {
	replicas := cluster.inherit(o.get("replicas"), "default.replication.factor")
	inSync := o.get("config", "min.insync.replicas")
	n, known := o.Number(replicas)
	if !known && replicas.Unknown {
		o.NotModelled(inSync, unclean)
		return
	}
	copies := int(min(max(n, 1), mostNodes))
	topic.Nodes, topic.Replicas = cmp.Or(cluster.brokers, copies), copies
	if copies > topic.Nodes {
		o.AddFlaw(replicas.Place, topology.Refused, "",
			fmt.Sprintf("%s has %d replicas, and the cluster %s (%s) has %s, so Kafka refuses to create it.", topic.Name, copies, cluster.name, cluster.at.Where(), words.Plural(topic.Nodes, "broker")),
			fmt.Sprintf("Add brokers, or set %s of %s to %d.", replicas.Name, replicas.Of, topic.Nodes))
		topic.Nodes = copies // so that the scenario runs as it was meant to
	}
	if copies == 1 {
		flaw := o.AddFlaw(replicas.Place, topology.WeakReplication, "", topic.Name+" has one replica, so it is out of reach while that broker is down, and lost with its disk.",
			"Set "+replicas.Name+" of "+replicas.Of+" to 3, and min.insync.replicas to 2.")
		if cluster.brokers == 1 {
			flaw.Severity, flaw.Fix = findings.Note, "If this cluster is for production, give it three brokers first. "+flaw.Fix
		}
	}
	if topic.Nodes == 1 {
		return
	}
	topic.Set("replicas", replicas, strconv.Itoa(copies))
	inSync = cluster.inherit(inSync, "min.insync.replicas")
	o.SetCount(&topic.Part, "min_in_sync", inSync)
	if copies > 2 && !inSync.Unknown && topic.Count("min_in_sync") < 2 {
		o.AddFlaw(inSync.Place, topology.WeakReplication, "",
			"With min.insync.replicas at 1, acks=all confirms a record of "+topic.Name+" that only the leader has, whenever the followers have fallen behind.",
			"Set "+inSync.Name+" of "+inSync.Of+" to 2.")
	}
	if o.SetFlag(&topic.Part, "unclean_election", unclean) && copies > 1 {
		o.AddFlaw(unclean.Place, topology.WeakReplication, "", "A replica that has fallen behind may become the leader of "+topic.Name+", which discards the confirmed records that it lacks.",
			"Set "+unclean.Name+" of "+unclean.Of+" to false, unless taking writes matters more than keeping them.")
	}
}
