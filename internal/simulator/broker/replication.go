package broker

import (
	"cmp"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// Durability is the part of a Model that says where a message is kept, and what
// its producer is told. Each function may be nil.
type Durability struct {
	// Log gives the rules of a topic's partitions, and Queue those of a group that stores its own messages.
	Log   func(t *Topic, c Cluster) *engine.Replication
	Queue func(g *Group, c Cluster) *engine.Replication
	// Client adds the rules of the broker's usual client to those of all producers.
	Client func(p *Producer)
}

var (
	kafkaDurability     = Durability{Log: kafkaLog, Client: kafkaClient}
	classicDurability   = Durability{Queue: classicLog, Client: amqpClient}
	quorumDurability    = Durability{Queue: quorumLog, Client: amqpClient}
	streamDurability    = Durability{Log: streamLog, Queue: streamQueueLog, Client: streamClient}
	jetStreamDurability = Durability{Log: jetStreamLog}
	natsDurability      = Durability{Client: natsClient}
	redisDurability     = Durability{Log: redisLog, Client: redisClient}
	redisListDurability = Durability{Queue: redisListLog, Client: redisClient}
	pulsarDurability    = Durability{Log: pulsarLog, Client: pulsarClient}
	nsqDurability       = Durability{Log: nsqLog}
)

// Cluster is the number of nodes that a scenario gives, or 0 if it has no cluster.
type Cluster int

// ClusterOf returns the Cluster of a scenario's cluster key.
func ClusterOf(c *scenario.Cluster) Cluster {
	if c == nil {
		return 0
	}
	return Cluster(max(c.Nodes, 1))
}

// Replicate plans how the topic is kept on the nodes.
func (t *Topic) Replicate(c *scenario.Cluster) {
	if t.Model.Log != nil {
		t.Replication = t.Model.Log(t, ClusterOf(c))
	}
}

// support applies settings that mean something only with several nodes, and says whether it did.
func (c Cluster) support(s *settings.Set, keys ...settings.Key) bool {
	for _, key := range keys {
		if c > 0 {
			s.Support(key)
		} else if s.Has(key) {
			s.Ignore(key, "without cluster there is one node; add cluster: {nodes: 3}")
		}
	}
	return c > 0
}

// replicas returns the number that the scenario gives. The default is all nodes where the data has none.
func (c Cluster) replicas(s *settings.Set) int {
	if !c.support(s, settings.Replicas) || !s.Has(settings.Replicas) {
		return 1
	}
	n := s.Count(settings.Replicas)
	if n > int(c) && s.Given(settings.Replicas) && n != engine.Unlimited {
		s.Fail(settings.Replicas, strconv.Itoa(n)+" replicas need as many nodes, and the cluster has "+strconv.Itoa(int(c)), "lower it, or raise cluster.nodes")
	}
	if n == engine.Unlimited && s.Given(settings.Replicas) { // -1 asks for the default
		n = 1
	}
	return max(min(n, int(c)), 1)
}

// syncInterval returns the time between flushes: the broker's own, or else the operating system's.
func syncInterval(s *settings.Set) engine.Time {
	s.Support(settings.SyncInterval)
	if own := s.Duration(settings.SyncInterval); own != engine.Never || s.Given(settings.SyncInterval) {
		return own
	}
	return s.FactDuration("writeback")
}

// byMajority returns the rules that all brokers which replicate by Raft share.
func byMajority(replicas int) *engine.Replication {
	return &engine.Replication{
		Replicas: replicas, Quorum: replicas/2 + 1, Pushes: true, Failover: engine.Never, KillFailover: engine.Never, StepDown: engine.Never,
	}
}

func kafkaLog(t *Topic, c Cluster) *engine.Replication {
	s := t.Set
	t.compact()
	r := &engine.Replication{
		Protocol: engine.InSyncSet, Replicas: c.replicas(s), MinInSync: 1, Failover: engine.Never, KillFailover: engine.Never,
		ClientsStay: s.FactDuration("metadata_age"), SyncInterval: syncInterval(s),
	}
	if s.Count(settings.SyncMessages) == 1 {
		s.Support(settings.SyncMessages)
		r.SyncInterval = 0
	} else {
		s.Caveat(settings.SyncMessages, "is modelled only with the value 1, which flushes every write")
	}
	if !c.support(s, settings.MinInSync, settings.UncleanElection, settings.EligibleLeaders, settings.Failover, settings.MaxLag) || !s.Has(settings.MinInSync) {
		return r
	}
	r.Failover, r.MaxLag, r.EligibleLeaders = s.Duration(settings.Failover), s.Duration(settings.MaxLag), s.Text(settings.EligibleLeaders) == "true"
	r.MinInSync, r.Unclean = max(min(s.Count(settings.MinInSync), r.Replicas), 1), s.Bool(settings.UncleanElection)
	if s.Count(settings.MinInSync) > r.Replicas {
		s.Note(settings.NoEffect, "%s counts as %d: the broker lowers it to the number of replicas.", s.Name(settings.MinInSync), r.Replicas)
	}
	return r
}

// compact applies Kafka's cleanup.policy.
func (t *Topic) compact() {
	s := t.Set
	s.Support(settings.Compact)
	policy := s.Text(settings.Compact)
	if policy == "" || policy == "false" {
		return
	}
	s.Support(settings.CompactionLag)
	t.Compaction = &engine.Compaction{MinLag: s.Duration(settings.CompactionLag), Delay: s.FactDuration("cleaner_backoff")}
	if policy == "true" && (s.IsNative(settings.Compact) || !s.Given(settings.Retention)) {
		t.Log.Retention = engine.Never
		s.Ignore(settings.Retention, "a topic that is only compacted deletes nothing by age")
	}
}

// classicLog is a queue on its home node alone, which writes to disk and leaves the flush to the operating system.
func classicLog(g *Group, _ Cluster) *engine.Replication {
	g.Store.KeepsTransient = true
	r := byMajority(1)
	r.DeletesAcked, r.SyncInterval = true, g.Set.FactDuration("writeback")
	return r
}

// amqpMajority is replicated by Raft behind a channel, which keeps a publish until some leader takes it.
func amqpMajority(s *settings.Set, c Cluster) *engine.Replication {
	replicas := max(min(s.Count(settings.Replicas), int(c)), 1) // The broker makes do with fewer nodes.
	c.support(s, settings.Replicas)
	r := byMajority(replicas)
	r.HoldsWrites, r.Failover, r.KillFailover = true, s.FactDuration("silent_failover"), s.FactDuration("kill_failover")
	return r
}

func quorumLog(g *Group, c Cluster) *engine.Replication {
	r := amqpMajority(g.Set, c)
	r.DeletesAcked = true
	g.Set.Accept(settings.SyncInterval, "0s") // It flushes before each confirm.
	return r
}

func streamLog(t *Topic, c Cluster) *engine.Replication {
	r := amqpMajority(t.Set, c)
	r.SyncInterval = t.Set.FactDuration("writeback")
	return r
}

// streamQueueLog is a stream that is bound to an ordinary exchange.
func streamQueueLog(g *Group, c Cluster) *engine.Replication {
	r := amqpMajority(g.Set, c)
	r.SyncInterval = g.Set.FactDuration("writeback")
	return r
}

func jetStreamLog(t *Topic, c Cluster) *engine.Replication {
	s := t.Set
	r := byMajority(c.replicas(s))
	r.Failover, r.StepDown = s.FactDuration("election"), s.FactDuration("lost_quorum")
	r.Volatile, r.DeletesAcked = t.Log.Volatile, t.Log.Keep != engine.KeepAll
	// A cluster keeps the definitions of all its streams on disk, and a lone server only those of its file streams.
	t.Log.Forgotten = r.Volatile && c <= 1
	if !r.Volatile {
		r.SyncInterval = syncInterval(s)
	}
	if delay := s.FactDuration("ack_flush"); r.Replicas == 1 && delay != engine.Never {
		r.AckDelay = delay
	}
	return r
}

func redisLog(t *Topic, c Cluster) *engine.Replication {
	r := redisReplicas(t.Set, c)
	t.Log.Volatile = r.Volatile
	return r
}

func redisListLog(g *Group, c Cluster) *engine.Replication {
	r := redisReplicas(g.Set, c)
	if r.DeletesAcked = true; !r.Volatile {
		g.Store.InMemory = 0
	}
	return r
}

// redisReplicas is a primary with replicas that Sentinels watch.
func redisReplicas(s *settings.Set, c Cluster) *engine.Replication {
	// Only the append-only file is flushed at intervals, so the shared setting turns it on.
	flushes := s.Given(settings.SyncInterval) && !s.IsNative(settings.SyncInterval) && !s.Given(settings.Storage)
	r := &engine.Replication{
		Protocol: engine.Asynchronous, Replicas: c.replicas(s), Pushes: true, Volatile: s.Text(settings.Storage) == "memory" && !flushes,
		Failover: engine.Never, KillFailover: engine.Never, ClientsStay: engine.Never, Demotion: s.FactDuration("demotion"),
	}
	if r.Volatile {
		s.Ignore(settings.SyncInterval, "the append-only file is off")
	} else {
		r.SyncInterval = syncInterval(s)
	}
	r.Quorum = r.Replicas
	if c.support(s, settings.MinInSync, settings.AckQuorum, settings.Failover, settings.MaxLag) && s.Has(settings.MinInSync) {
		r.MinInSync, r.MaxLag = s.Count(settings.MinInSync), s.Duration(settings.MaxLag)
		r.Failover = min(s.Duration(settings.Failover), engine.Horizon) + min(s.FactDuration("promotion"), engine.Horizon)
		if s.Given(settings.AckQuorum) {
			r.Quorum = s.Count(settings.AckQuorum)
		}
	}
	return r
}

// pulsarLog takes each node for a broker and a bookie together.
func pulsarLog(t *Topic, c Cluster) *engine.Replication {
	s := t.Set
	copies, session := c.replicas(s), engine.Never
	if c.support(s, settings.AckQuorum, settings.Failover) {
		session = s.Duration(settings.Failover)
	}
	r := &engine.Replication{
		Protocol: engine.Ensemble, Replicas: cmp.Or(int(c), 1), Copies: copies, Quorum: min(s.Count(settings.AckQuorum), copies),
		Failover: session, KillFailover: engine.Never, MaxLag: session, DeletesAcked: true, SyncInterval: syncInterval(s),
	}
	if c > 0 && s.Given(settings.AckQuorum) && s.Count(settings.AckQuorum) > copies {
		s.Refuse(settings.AckQuorum, "It cannot be above the write quorum. The run uses the write quorum.")
	}
	r.Quorum = max(r.Quorum, 1)
	return r
}

// nsqLog is the one nsqd that the producers are connected to.
func nsqLog(t *Topic, _ Cluster) *engine.Replication {
	r := byMajority(1)
	r.DeletesAcked, r.SyncInterval = true, syncInterval(t.Set)
	t.Set.Ignore(settings.Replicas, "it has no replication; publish each message to two daemons if you need a second copy")
	return r
}
