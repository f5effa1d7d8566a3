package drivers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

// kafkaTopic is the topic of both consumer groups and share groups.
type kafkaTopic struct {
	*topic
	producer *kgo.Client
	admin    *kadm.Client
	stored   positions[*kgo.Record]
}

func createKafkaTopic(ctx context.Context, t *topic) (*kafkaTopic, error) {
	producer, err := kgo.NewClient(kgo.SeedBrokers(t.server.Addr), kgo.DefaultProduceTopic(t.prefix),
		kgo.ProducerLinger(0), kgo.MetadataMinAge(pollEvery), kgo.DisableClientMetrics(),
		kgo.RecordPartitioner(kgo.BasicConsistentPartitioner(keyedOrInTurn)))
	if err != nil {
		return nil, err
	}
	t.onClose(func(context.Context) error { producer.Close(); return nil })
	k := &kafkaTopic{topic: t, producer: producer, admin: kadm.NewClient(producer)}
	settings := map[string]*string{}
	if age := harness.Span(t.Retention); age > 0 {
		settings["retention.ms"] = new(strconv.FormatInt(age.Milliseconds(), 10))
	}
	if _, err = k.admin.CreateTopic(ctx, int32(harness.Or(t.Partitions, -1)), -1, settings, t.prefix); err != nil {
		return nil, err
	}
	t.onClose(func(ctx context.Context) error { return second(k.admin.DeleteTopic(ctx, t.prefix)) })
	return k, k.awaitLeaders(ctx)
}

func (t *kafkaTopic) Reconnect(ctx context.Context) error { return t.awaitLeaders(ctx) }

// awaitLeaders is needed because a topic is in the metadata a little before its partitions have leaders.
func (t *kafkaTopic) awaitLeaders(ctx context.Context) error {
	return harness.Await(ctx, pollEvery, func() (bool, error) {
		ends, err := t.admin.ListEndOffsets(ctx, t.prefix)
		return err == nil && ends.Error() == nil && len(ends[t.prefix]) > 0, nil
	})
}

// keyedOrInTurn hashes a key as the Java client does. Records without one go
// round the partitions, as they would if each were a batch of its own.
func keyedOrInTurn(topic string) func(*kgo.Record, int) int {
	keyed, turn := kgo.StickyKeyPartitioner(nil).ForTopic(topic), -1
	return func(r *kgo.Record, partitions int) int {
		if r.Key != nil {
			return keyed.Partition(r, partitions)
		}
		turn++
		return turn % partitions
	}
}

func (t *kafkaTopic) Publish(ctx context.Context, m *harness.Message) (harness.Receipt, error) {
	record := &kgo.Record{Value: m.Payload()}
	if m.Key != "" {
		record.Key = []byte(m.Key)
	}
	err := t.producer.ProduceSync(ctx, record).FirstErr()
	if errors.Is(err, kerr.MessageTooLarge) {
		return harness.Refused, nil
	}
	t.stored.add(m.Number, record)
	return harness.Accepted, err
}

// connect opens a worker's own client.
func (t *kafkaTopic) connect(ctx context.Context, w *harness.Worker, options ...kgo.Opt) (*kgo.Client, error) {
	client, err := kgo.NewClient(append([]kgo.Opt{
		kgo.SeedBrokers(t.server.Addr), kgo.ConsumeTopics(t.prefix), kgo.WithContext(ctx),
		kgo.MetadataMinAge(pollEvery), kgo.FetchMaxWait(4 * pollEvery), kgo.DisableClientMetrics(),
		kgo.Dialer(func(_ context.Context, network, address string) (net.Conn, error) { return w.Dial(network, address) }),
	}, options...)...)
	if err == nil {
		context.AfterFunc(ctx, client.CloseAllowingRebalance)
	}
	return client, err
}

// consumerGroups gives each group a classic consumer group.
type consumerGroups struct{ *kafkaTopic }

func openKafka(ctx context.Context, t *topic) (harness.Broker, error) {
	k, err := createKafkaTopic(ctx, t)
	return consumerGroups{k}, err
}

func (t consumerGroups) Subscribe(ctx context.Context, g *harness.Group) (harness.Subscription, error) {
	c := &consumerGroup{topic: t.kafkaTopic, name: t.name(g.Group)}
	t.onClose(func(ctx context.Context) error { return t.deleteGroup(ctx, c.name, c.Evict) })
	if g.Auto() || g.AckTimeout != nil {
		return nil, errors.New("ack: auto and ack_timeout act inside the Java client's poll, which this client lacks; leave them out")
	}
	list := t.admin.ListEndOffsets
	if fromEarliest(g) {
		list = t.admin.ListStartOffsets
	}
	start, err := list(ctx, t.prefix)
	if err = cmp.Or(err, start.Error()); err != nil {
		return nil, err
	}
	c.start = start.Offsets()
	if g.JoinAt > 0 || g.Native["auto.offset.reset"] != nil {
		return c, nil
	}
	// A group that exists before its first worker does has committed offsets,
	// unless the scenario is about auto.offset.reset, which acts only without them.
	return c, t.admin.CommitAllOffsets(ctx, c.name, c.start)
}

func fromEarliest(g *harness.Group) bool {
	return g.StartFrom == "earliest" || g.Native["auto.offset.reset"] == "earliest"
}

type consumerGroup struct {
	topic *kafkaTopic
	name  string
	// start stands in for the commit of a partition that has none.
	start kadm.Offsets
}

// Defaults of the Java client, where franz-go has others or none.
const (
	javaPollRecords    = 500
	javaSessionTimeout = 45 * time.Second
)

func (c *consumerGroup) Connect(ctx context.Context, w *harness.Worker) error {
	g := w.Group
	balancer, ok := map[any]kgo.GroupBalancer{
		nil: kgo.RangeBalancer(), "range": kgo.RangeBalancer(),
		"roundrobin": kgo.RoundRobinBalancer(), "cooperative-sticky": kgo.CooperativeStickyBalancer(),
	}[g.Native["partition.assignment.strategy"]]
	if !ok {
		return errors.New("unknown partition.assignment.strategy; use range, roundrobin or cooperative-sticky")
	}
	session, reset := javaSessionTimeout, kgo.NewOffset().AtEnd()
	if ms, ok := g.Native["session.timeout.ms"].(float64); ok {
		session = time.Duration(ms) * time.Millisecond
	}
	if fromEarliest(g) {
		reset = reset.AtStart()
	}
	client, err := c.topic.connect(ctx, w, kgo.ConsumerGroup(c.name), kgo.Balancers(balancer),
		kgo.SessionTimeout(session), kgo.HeartbeatInterval(4*pollEvery), kgo.ConsumeStartOffset(reset), kgo.ConsumeResetOffset(reset),
		kgo.DisableAutoCommit(), kgo.BlockRebalanceOnPoll())
	if err != nil {
		return err
	}
	go func() {
		for w.AwaitFree() {
			fetches := client.PollRecords(ctx, int(harness.Or(g.Prefetch, javaPollRecords)))
			w.Check(fetches.Err())
			fetches.EachRecord(func(r *kgo.Record) {
				w.HandleInPlace(harness.Number(r.Value), func() error { return client.CommitRecords(ctx, r) })
			})
			client.AllowRebalance()
		}
	}()
	return nil
}

func (c *consumerGroup) describe(ctx context.Context) (kadm.DescribedGroup, error) {
	groups, err := c.topic.admin.DescribeGroups(ctx, c.name)
	if errors.Is(groups[c.name].Err, kerr.GroupIDNotFound) {
		return kadm.DescribedGroup{}, nil
	}
	return groups[c.name], cmp.Or(err, groups.Error())
}

func (c *consumerGroup) Assigned(ctx context.Context, workers int) (bool, error) {
	group, err := c.describe(ctx)
	// A cooperative group is stable for a moment while partitions are between owners.
	placed := len(group.AssignedPartitions()[c.topic.prefix]) == len(c.start[c.topic.prefix])
	return group.State == "Stable" && len(group.Members) == workers && placed, err
}

func (c *consumerGroup) Backlog(ctx context.Context) (backlog harness.Backlog, err error) {
	commits, err := c.topic.admin.FetchOffsets(ctx, c.name)
	if err != nil && !errors.Is(err, kerr.GroupIDNotFound) {
		return backlog, err
	}
	kept, err := c.topic.admin.ListStartOffsets(ctx, c.topic.prefix)
	if err != nil {
		return backlog, err
	}
	ends, err := c.topic.admin.ListEndOffsets(ctx, c.topic.prefix)
	backlog.Unfiltered = true
	ends.Each(func(end kadm.ListedOffset) {
		start, _ := c.start.Lookup(end.Topic, end.Partition)
		commit, _ := commits.Lookup(end.Topic, end.Partition)
		oldest, _ := kept.Lookup(end.Topic, end.Partition)
		backlog.Outstanding += int(end.Offset - max(start.At, commit.At, oldest.Offset))
	})
	return backlog, cmp.Or(err, ends.Error())
}

// Evict leaves the group on behalf of each worker, as the workers ended without leaving.
func (c *consumerGroup) Evict(ctx context.Context) error {
	return harness.Await(ctx, pollEvery, func() (bool, error) {
		group, err := c.describe(ctx)
		if err != nil || len(group.Members) == 0 {
			return true, err
		}
		leave := kmsg.NewPtrLeaveGroupRequest()
		leave.Group = c.name
		for _, member := range group.Members {
			leave.Members = append(leave.Members, kmsg.LeaveGroupRequestMember{MemberID: member.MemberID})
		}
		return false, second(leave.RequestWith(ctx, c.topic.producer))
	})
}

func (t *kafkaTopic) deleteGroup(ctx context.Context, name string, evict func(context.Context) error) error {
	return harness.Await(ctx, pollEvery, func() (bool, error) {
		_, err := t.admin.DeleteGroup(ctx, name)
		if errors.Is(err, kerr.NonEmptyGroup) {
			return false, evict(ctx)
		}
		if err != nil && !errors.Is(err, kerr.GroupIDNotFound) {
			return false, fmt.Errorf("deleting the group %s: %w", name, err)
		}
		return true, nil
	})
}
