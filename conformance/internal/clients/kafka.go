package clients

import (
	"cmp"
	"context"
	"fmt"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/timeline"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// kafkaGroup is a topic, its dead-letter topic and a consumer group of the topic's name.
type kafkaGroup struct {
	name       string
	partitions int
	serverSide bool
	client     *kgo.Client
	admin      *kadm.Client
}

// deadSuffix makes the name of a dead-letter topic or queue, as Spring Kafka does by default.
const deadSuffix = "-dlt"

func openKafkaGroup(ctx context.Context, addr, name string, s *scenario.Scenario) (*kafkaGroup, error) {
	// A burst is flushed as one batch, so that a consumer sees all of it or none.
	client, err := kgo.NewClient(kgo.SeedBrokers(addr), kgo.DefaultProduceTopic(name), kgo.ManualFlushing(),
		kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.MetadataMinAge(timeline.PollEvery), kgo.DisableClientMetrics())
	if err != nil {
		return nil, err
	}
	k := &kafkaGroup{
		name: name, partitions: harness.Or(s.Topics[0].Partitions, 1), serverSide: s.Groups[0].Native["group.protocol"] == "consumer",
		client: client, admin: kadm.NewClient(client),
	}
	created, err := k.admin.CreateTopics(ctx, int32(k.partitions), -1, nil, name, name+deadSuffix)
	if err = cmp.Or(err, created.Error()); err != nil {
		return nil, err
	}
	// The group exists at time 0, so it has offsets and auto.offset.reset plays no part.
	return k, timeline.Eventually(ctx, func(ctx context.Context) error {
		starts, err := k.admin.ListStartOffsets(ctx, name)
		if err = cmp.Or(err, starts.Error()); err != nil {
			return err
		}
		return k.admin.CommitAllOffsets(ctx, name, starts.Offsets())
	})
}

func (k *kafkaGroup) publish(ctx context.Context, messages []*harness.Message) error {
	sent := kgo.AbortingFirstErrPromise(k.client)
	for _, m := range messages {
		k.client.Produce(ctx, &kgo.Record{Value: m.Payload(), Partition: int32((m.Number - 1) % k.partitions)}, sent.Promise())
	}
	if err := k.client.Flush(ctx); err != nil {
		return err
	}
	return sent.Err()
}

func (k *kafkaGroup) settled(ctx context.Context, workers int) error {
	var state string
	var members, assigned int
	if k.serverSide {
		groups, err := k.admin.DescribeConsumerGroups(ctx, k.name)
		if err != nil {
			return err
		}
		g := groups[k.name]
		state, members, assigned = g.State, len(g.Members), len(g.AssignedPartitions()[k.name])
	} else {
		groups, err := k.admin.DescribeGroups(ctx, k.name)
		if err != nil {
			return err
		}
		g := groups[k.name]
		state, members, assigned = g.State, len(g.Members), len(g.AssignedPartitions()[k.name])
	}
	if state != "Stable" || members != workers || assigned != k.partitions {
		return fmt.Errorf("the group is %s, with %d members and %d partitions assigned", state, members, assigned)
	}
	return nil
}

func (k *kafkaGroup) epoch(ctx context.Context) (int, error) {
	groups, err := k.admin.DescribeConsumerGroups(ctx, k.name)
	return int(groups[k.name].Epoch), cmp.Or(err, groups.Error())
}

func (k *kafkaGroup) backlog(ctx context.Context) (held, dead int, err error) {
	ends, err := k.admin.ListEndOffsets(ctx, k.name, k.name+deadSuffix)
	if err = cmp.Or(err, ends.Error()); err != nil {
		return 0, 0, err
	}
	commits, err := k.admin.FetchOffsets(ctx, k.name)
	for partition, end := range ends[k.name] {
		held += int(end.Offset - commits[k.name][partition].At)
		dead += int(ends[k.name+deadSuffix][partition].Offset)
	}
	return held, dead, cmp.Or(err, commits.Error())
}

// remove leaves the group to Kafka, which drops it once its killed members have
// timed out and its topic is gone.
func (k *kafkaGroup) remove(ctx context.Context) error {
	defer k.client.Close()
	_, err := k.admin.DeleteTopics(ctx, k.name, k.name+deadSuffix)
	return err
}
