package engine

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

func (r *run) topicNamed(name string) *topic {
	return r.topics[slices.IndexFunc(r.topics, func(t *topic) bool { return t.Name == name })]
}

// addPartitions grows a topic. Producers use the new partitions at once, and each
// group when it next refreshes its metadata.
func (t *topic) addPartitions(to int) {
	if t.Partitions == 0 || to <= t.Partitions {
		return
	}
	r := t.run
	grown := *t.TopicPlan // The plan may be run again, so it must not change.
	grown.Partitions = to
	t.TopicPlan = &grown
	r.trace(AddPartitions, NoCause, &result.Event{Topic: t.Name, Partition: to})
	for _, f := range t.feeds {
		g := f.group
		discover := func() {
			before := f.known
			if f.known = max(before, to); f.known > before {
				g.queue.discovered(f.firstLane+before, f.firstLane+to)
			}
		}
		if period := g.MetadataRefresh; period == 0 || !g.opened {
			discover()
		} else if period != Never {
			r.later(r.after(period-(r.now-g.JoinAt)%period), discover)
		}
	}
}

// knownPartitions counts the partitions of all its topics that the group has learnt of.
func (s *subscription) knownPartitions() (n int) {
	for _, f := range s.feeds {
		n += f.known
	}
	return n
}

func (q *owned) discovered(_, _ int) {
	q.stale = true
	q.group.markDirty()
}

// discovered applies the reset policy, since the group has no offset for a new partition.
func (m *membership) discovered(first, end int) {
	g := m.group
	for _, l := range m.lanes[first:end] {
		for m.SkipToEnd && m.formed && l.head != nil && l.head.stored < g.run.now {
			g.tally.Scaling.SkippedOnNew++
			g.sub.lose(l.head, OffsetReset)
		}
	}
	m.beginRebalance()
}
