package broker

import (
	"hash/crc32"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	clientModels["java"] = ClientModel{Group: javaConsumer, Producer: javaProducer}
	clientModels["spring-kafka"] = ClientModel{Group: springKafkaListener, Producer: javaProducer}
	clientModels["librdkafka"] = ClientModel{Group: librdkafkaConsumer, Producer: librdkafkaProducer}
}

// SmallRecord is the size that a Kafka client's batches assume for a message that has none.
const SmallRecord = 100

// members is nil unless the group commits offsets.
func (g *Group) members() *engine.Membership {
	owned, _ := g.Sharing.(engine.Owned)
	return owned.Membership
}

// javaConsumer commits automatically only inside a poll, so never ahead of the work.
func javaConsumer(g *Group) {
	if m := g.members(); m != nil && m.AutoCommit > 0 {
		m.CommitsInPoll = true
	}
}

func springKafkaListener(g *Group) {
	javaConsumer(g)
	g.retryInClient(g.Failure.MaxTries)
	if m := g.members(); m != nil && m.AutoCommit == 0 {
		m.IsNew = false // The container commits its position as soon as it is assigned a partition.
	}
	if g.Concurrency > 1 {
		g.Set.Caveat(settings.Concurrency, "starts that many consumers in Spring, each with its own partitions and polls. The run has them share one poll; to be exact, count each as a worker")
	}
}

func librdkafkaConsumer(g *Group) {
	s, m := g.Set, g.members()
	if m == nil {
		return
	}
	if m.AutoCommit > 0 {
		s.Support(settings.OffsetStore)
		if m.StoresAfterHandler = !s.Bool(settings.OffsetStore); !m.StoresAfterHandler {
			g.AckAfterWork = Advice{"Store each offset after its handler, and keep the automatic commit.", []scenario.Change{g.Change(settings.OffsetStore, false)}}
		}
	}
	if s.Name(settings.Prefetch) == "max.poll.records" {
		g.Prefetch = g.Concurrency
		s.Ignore(settings.Prefetch, "the consumer of librdkafka takes one record at each poll")
	}
	if s.Text(settings.Protocol) == "classic" && m.PollInterval < m.Session {
		s.Refuse(settings.AckTimeout, "librdkafka does not start with a poll interval below "+s.Name(settings.SessionTimeout)+". The run uses it as given.")
	}
}

// javaProducer stays on one partition until a batch's worth of messages without a key has gone to it.
func javaProducer(p *engine.ProducerPlan, _ *settings.Set) { p.BatchedSize = SmallRecord }

// librdkafkaProducer stays on a partition only for a few milliseconds, which is long enough for a burst.
func librdkafkaProducer(p *engine.ProducerPlan, _ *settings.Set) {
	p.Partition = func(key string, partitions int) int { return int(crc32.ChecksumIEEE([]byte(key)) % uint32(partitions)) }
	if p.Rate == nil {
		p.BatchedSize = SmallRecord
	}
}
