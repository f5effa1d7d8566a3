package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/timeline"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// kafkaTopic has one partition, whose replicas lie on nodes 1, 2, 3 and so on.
type kafkaTopic struct {
	site
	admin *kadm.Client
}

func openKafka(ctx context.Context, at site) (topic, error) {
	t := at.settings()
	if harness.Or(t.Partitions, 1) != 1 {
		return nil, errors.New("only one partition can be run on a cluster")
	}
	var replicas []int32
	for node := range harness.Or(t.Replicas, 1) {
		replicas = append(replicas, int32(node+1))
	}
	configs := map[string]string{}
	if t.MinInSync != nil {
		configs["min.insync.replicas"] = strconv.Itoa(*t.MinInSync)
	}
	if t.UncleanElection != nil {
		configs["unclean.leader.election.enable"] = strconv.FormatBool(*t.UncleanElection)
	}
	if harness.Or(t.Compact, false) {
		// Kafka compacts only closed segments, and by default closes one a week.
		configs["cleanup.policy"], configs["segment.ms"], configs["min.cleanable.dirty.ratio"] = "compact", "100", "0"
	}
	if err := servers.CreateKafkaTopic(ctx, at.cluster.Coordinator, at.name, [][]int32{replicas}, configs); err != nil {
		return nil, err
	}
	k := &kafkaTopic{site: at}
	client, err := k.connect(ctx)
	if err != nil {
		return nil, err
	}
	k.admin = kadm.NewClient(client)
	return k, timeline.Eventually(ctx, func(ctx context.Context) error {
		_, err := k.offset(ctx, k.admin.ListEndOffsets)
		return err
	})
}

func (k *kafkaTopic) connect(ctx context.Context, options ...kgo.Opt) (*kgo.Client, error) {
	client, err := kgo.NewClient(append([]kgo.Opt{
		kgo.SeedBrokers(k.cluster.Coordinator), kgo.WithContext(ctx), kgo.DisableClientMetrics(),
		kgo.MetadataMinAge(timeline.PollEvery), kgo.FetchMaxWait(timeline.PollEvery), kgo.RequestTimeoutOverhead(timeline.RequestLimit),
		// A transaction's markers take up offsets, which a reader has to get past.
		kgo.KeepControlRecords(),
	}, options...)...)
	if err == nil {
		context.AfterFunc(ctx, client.Close)
	}
	return client, err
}

func (k *kafkaTopic) offset(ctx context.Context, list func(context.Context, ...string) (kadm.ListedOffsets, error)) (int64, error) {
	offsets, err := list(ctx, k.name)
	if err = cmp.Or(err, offsets.Error()); err != nil {
		return 0, err
	}
	offset, ok := offsets.Lookup(k.name, 0)
	if !ok {
		return 0, errors.New("the topic has no partition yet")
	}
	return offset.Offset, nil
}

// log reads up to the high watermark, once that is the end of the leader's log.
func (k *kafkaTopic) log(ctx context.Context) ([]record, error) {
	topics, err := k.admin.ListTopics(ctx, k.name)
	if err != nil {
		return nil, err
	}
	if inSync := len(topics[k.name].Partitions[0].ISR); inSync < harness.Or(k.settings().MinInSync, 1) {
		return nil, fmt.Errorf("only %d replicas are in sync", inSync)
	}
	end, err := k.offset(ctx, k.admin.ListEndOffsets)
	if err != nil {
		return nil, err
	}
	client, err := k.connect(ctx, kgo.ConsumeTopics(k.name))
	if err != nil {
		return nil, err
	}
	var records []record
	for next := int64(0); next < end; {
		fetches := client.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			return nil, err
		}
		for r := range fetches.RecordsAll() {
			next = r.Offset + 1
			if !r.Attrs.IsControl() {
				records = append(records, kafkaRecord(r))
			}
		}
	}
	return records, nil
}

func kafkaRecord(r *kgo.Record) record {
	return record{harness.Number(r.Value), strconv.FormatInt(r.Offset, 10)}
}

type kafkaGroup struct {
	*kafkaTopic
	id     string
	client *kgo.Client
}

func (k *kafkaTopic) subscribe(ctx context.Context, g *scenario.Group) (subscription, error) {
	if g.JoinAt > 0 && g.StartFrom != "earliest" {
		return nil, errors.New("a late group needs start_from: earliest")
	}
	isolation := kgo.ReadUncommitted()
	if g.Isolation == "read_committed" {
		isolation = kgo.ReadCommitted()
	}
	id := k.name + "-" + g.Name
	client, err := k.connect(ctx, kgo.ConsumeTopics(k.name), kgo.ConsumerGroup(id),
		kgo.DisableAutoCommit(), kgo.FetchIsolationLevel(isolation))
	if err != nil {
		return nil, err
	}
	return &kafkaGroup{k, id, client}, timeline.Eventually(ctx, func(context.Context) error {
		if _, generation := client.GroupMetadata(); generation < 0 {
			return errors.New("the reader has not joined")
		}
		return nil
	})
}

func (g *kafkaGroup) read(ctx context.Context, handle func(record)) error {
	for ctx.Err() == nil {
		for r := range g.client.PollFetches(ctx).RecordsAll() {
			if !r.Attrs.IsControl() {
				handle(kafkaRecord(r))
			}
		}
		if err := timeline.Eventually(ctx, g.client.CommitUncommittedOffsets); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (g *kafkaGroup) backlog(ctx context.Context) (int, error) {
	end, err := g.offset(ctx, g.admin.ListEndOffsets)
	if err != nil {
		return 0, err
	}
	offsets, err := g.admin.FetchOffsets(ctx, g.id)
	committed, _ := offsets.Lookup(g.name, 0)
	return int(max(end-max(committed.At, 0), 0)), err
}
