package drivers

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

// shareWindow is a setting of the whole broker, which a scenario can only state.
const shareWindow = "group.share.partition.max.record.locks"

// shareGroups gives each group a share group.
type shareGroups struct{ *kafkaTopic }

func openKafkaShare(ctx context.Context, t *topic) (harness.Broker, error) {
	k, err := createKafkaTopic(ctx, t)
	return shareGroups{k}, err
}

func (t shareGroups) Subscribe(ctx context.Context, g *harness.Group) (harness.Subscription, error) {
	if g.MaxDeliveries != nil || g.MaxInFlight != nil {
		return nil, errors.New("max_deliveries and max_in_flight are settings of the whole broker; leave them out")
	}
	if locks, ok := g.Native[shareWindow]; ok && locks != 100.0 {
		return nil, errors.New("the suite's broker has " + shareWindow + "=100; write that")
	}
	s := &shareGroup{t.kafkaTopic, t.name(g.Group)}
	settings := map[string]string{}
	// A share group finds its start on its first fetch. On a topic that is
	// still empty, earliest pins it to the moment that the group was made.
	if g.StartFrom == "earliest" || g.JoinAt == 0 {
		settings["share.auto.offset.reset"] = "earliest"
	}
	if lock := harness.Span(g.AckTimeout); lock > 0 {
		settings["share.record.lock.duration.ms"] = strconv.FormatInt(lock.Milliseconds(), 10)
	}
	t.onClose(func(ctx context.Context) error {
		return errors.Join(t.deleteGroup(ctx, s.name, s.Evict),
			s.configure(ctx, kmsg.IncrementalAlterConfigOpDelete, settings))
	})
	return s, s.configure(ctx, kmsg.IncrementalAlterConfigOpSet, settings)
}

type shareGroup struct {
	topic *kafkaTopic
	name  string
}

func (s *shareGroup) configure(ctx context.Context, op kmsg.IncrementalAlterConfigOp, settings map[string]string) error {
	group := kmsg.IncrementalAlterConfigsRequestResource{ResourceType: kmsg.ConfigResourceTypeGroupConfig, ResourceName: s.name}
	for name, value := range settings {
		group.Configs = append(group.Configs, kmsg.IncrementalAlterConfigsRequestResourceConfig{Name: name, Op: op, Value: &value})
	}
	alter := kmsg.NewPtrIncrementalAlterConfigsRequest()
	alter.Resources = append(alter.Resources, group)
	reply, err := alter.RequestWith(ctx, s.topic.producer)
	if err != nil {
		return err
	}
	for _, r := range reply.Resources {
		if err = kerr.ErrorForCode(r.ErrorCode); err != nil {
			return errors.Join(err, errors.New(harness.Or(r.ErrorMessage, "")))
		}
	}
	return nil
}

func (s *shareGroup) Connect(ctx context.Context, w *harness.Worker) error {
	prefetch := int(harness.Or(w.Group.Prefetch, javaPollRecords))
	client, err := s.topic.connect(ctx, w, kgo.ShareGroup(s.name), kgo.ShareMaxRecords(int32(prefetch)), kgo.ShareMaxRecordsStrict(),
		kgo.FetchMaxWait(pollEvery)) // an answer waits for the fetch that is under way
	if err != nil {
		return err
	}
	go w.Pull(prefetch, func(int) ([]harness.Delivery, error) {
		// A poll accepts whatever the last one left unanswered.
		if !w.AwaitEmpty() {
			return nil, nil
		}
		var deliveries []harness.Delivery
		fetches := client.PollRecords(ctx, prefetch)
		fetches.EachRecord(func(r *kgo.Record) {
			answer := func(status kgo.AckStatus) func() error {
				return func() error { r.Ack(status); return client.FlushAcks(ctx) }
			}
			d := harness.Delivery{Message: harness.Number(r.Value), Attempt: int(r.DeliveryCount()), Ack: answer(kgo.AckAccept)}
			d.Reject = func() error { w.Group.GiveUp(d.Message); return answer(kgo.AckReject)() }
			d.Retry = func(time.Duration) error { return answer(kgo.AckRelease)() }
			if harness.Or(w.Group.Extend, false) {
				d.Extend = answer(kgo.AckRenew)
			}
			deliveries = append(deliveries, d)
		})
		return deliveries, fetches.Err()
	})
	return nil
}

func (s *shareGroup) describe(ctx context.Context) (kadm.DescribedShareGroup, error) {
	groups, err := s.topic.admin.DescribeShareGroups(ctx, s.name)
	if errors.Is(groups[s.name].Err, kerr.GroupIDNotFound) {
		return kadm.DescribedShareGroup{}, nil
	}
	return groups[s.name], cmp.Or(err, groups.Error())
}

func (s *shareGroup) Assigned(ctx context.Context, workers int) (bool, error) {
	group, err := s.describe(ctx)
	for _, member := range group.Members {
		if member.MemberEpoch == group.GroupEpoch && len(member.Assignment) > 0 {
			workers--
		}
	}
	return workers == 0, err
}

func (s *shareGroup) Backlog(ctx context.Context) (backlog harness.Backlog, err error) {
	groups, err := s.topic.admin.DescribeShareGroupOffsets(ctx, s.name)
	if err != nil {
		return backlog, err
	}
	ends, err := s.topic.admin.ListEndOffsets(ctx, s.topic.prefix)
	backlog.Unfiltered = true
	ends.Each(func(end kadm.ListedOffset) {
		if at, ok := groups[s.name].Offsets.Lookup(end.Topic, end.Partition); ok && at.Lag >= 0 {
			backlog.Outstanding += int(at.Lag)
		} else {
			backlog.Outstanding += int(end.Offset - max(at.StartOffset, 0))
		}
	})
	return backlog, cmp.Or(err, ends.Error())
}

// Evict leaves the group on behalf of each worker, as the workers ended without leaving.
func (s *shareGroup) Evict(ctx context.Context) error {
	group, err := s.describe(ctx)
	for _, member := range group.Members {
		leave := kmsg.NewPtrShareGroupHeartbeatRequest()
		leave.GroupID, leave.MemberID, leave.MemberEpoch = s.name, member.MemberID, -1
		err = errors.Join(err, second(leave.RequestWith(ctx, s.topic.producer)))
	}
	return err
}
