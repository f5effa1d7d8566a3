package engine

import (
	"container/heap"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// feed is a group's tie to one topic. It keeps the outstanding copies in the
// order they were stored, which is the order in which retention takes them.
//
// Invariant: a copy is packed or in one chain, the oldest is not packed, and no chain in unpacked is empty.
type feed struct {
	topic   *topic
	group   *group
	filters []filter.Filter
	// firstLane is the group's number for the topic's first partition.
	firstLane int
	// known is how many of the topic's partitions the group has learnt of.
	known int

	// tracked has the copies that were never packed. Each pack has a chain for its
	// own, because lines move at different speeds and one order would need searching.
	tracked  chain
	unpacked chains
	packed   int

	retention Time
	timer     timer
	// acks is set where a fault can make the broker forget acknowledgements.
	acks *ackLog
}

func newFeed(g *group, t *topic) *feed {
	f := &feed{topic: t, group: g, firstLane: g.sub.partitions, retention: g.Store.Retention}
	if t.Log != nil {
		f.retention = min(f.retention, t.Log.Retention)
	}
	// Waiting days for an abandoned backlog to expire would hide that it piled up.
	f.timer = timer{callback: f, idle: f.retention >= IdleRetention}
	f.known = max(t.Partitions, 1)
	g.sub.partitions += max(f.known, t.MostPartitions)
	t.feeds = append(t.feeds, f)
	return f
}

func (f *feed) track(c *msgCopy) {
	older := f.tracked.newest
	if older != nil && c.place < f.tracked.oldest.place {
		older = nil
	}
	for older != nil && older.place > c.place {
		older = older.older
	}
	f.tracked.insertAfter(older, c)
	if older != nil || f.retention == Never || f.oldest() != c {
		return
	}
	if c.newer != nil || len(f.unpacked) > 0 || !f.timer.isSet() || c.stored < f.group.run.now {
		f.scheduleRetention()
	}
}

func (f *feed) untrack(c *msgCopy) {
	if c.lease != nil {
		c.lease.handOn()
	}
	if f.unchain(c) && f.tracked.oldest == nil && !f.timer.idle && len(f.unpacked) == 0 {
		f.group.run.cancel(&f.timer)
	}
}

// unchain takes a copy out of its chain, and says whether it was in one.
func (f *feed) unchain(c *msgCopy) bool {
	ch := c.chain
	if ch == nil {
		return false
	}
	if ch.remove(c); ch != &f.tracked && ch.oldest == nil {
		heap.Remove(&f.unpacked, ch.slot)
	}
	return true
}

func (f *feed) chainUnpacked(ch *chain, c *msgCopy) {
	if ch.insertAfter(ch.newest, c); ch.oldest == c {
		ch.rank = c.place
		heap.Push(&f.unpacked, ch)
	}
}

// oldest returns the outstanding copy that was stored first, or nil.
func (f *feed) oldest() *msgCopy {
	if len(f.unpacked) == 0 {
		return f.tracked.oldest
	}
	return f.olderUnpacked(f.tracked.oldest)
}

// olderUnpacked returns the oldest copy of the packs' chains if that is older than c, and otherwise c.
func (f *feed) olderUnpacked(c *msgCopy) *msgCopy {
	for len(f.unpacked) > 0 {
		first := f.unpacked[0]
		switch {
		case first.rank != first.oldest.place:
			first.rank = first.oldest.place
			heap.Fix(&f.unpacked, 0)
		case c == nil || first.rank < c.place:
			return first.oldest
		default:
			return c
		}
	}
	return c
}

func (f *feed) scheduleRetention() {
	r := f.group.run
	r.set(&f.timer, max(r.now, add(f.oldest().stored, f.retention)), timing)
}

// fire applies retention. The timer is not moved as copies end, so it may be early.
func (f *feed) fire() {
	c := f.oldest()
	for ; c != nil && add(c.stored, f.retention) <= f.group.run.now; c = f.oldest() {
		f.group.sub.evict(c, Retention)
	}
	if c != nil {
		f.scheduleRetention()
	}
}

func (f *feed) evictThrough(place int64, cause Cause) {
	for c := f.oldest(); c != nil && c.place <= place; c = f.oldest() {
		f.group.sub.evict(c, cause)
	}
}

// each visits the outstanding copies, oldest first; do may end the one it is given.
// It unpacks them as it goes, so those that do leaves take up more memory afterwards.
func (f *feed) each(do func(*msgCopy)) {
	for c := f.moveBehind(nil, f.tracked.oldest); c != nil; {
		if c.followers != nil {
			c.unpackFollower()
		} else if c.lease != nil {
			c.lease.handOn()
		}
		newer := f.moveBehind(c, c.newer)
		do(c)
		c = newer
	}
}

// moveBehind returns the copy that comes after c, where next does in tracked, and moves it there.
func (f *feed) moveBehind(c, next *msgCopy) *msgCopy {
	first := f.olderUnpacked(next)
	if first != next {
		f.unchain(first)
		f.tracked.insertAfter(c, first)
	}
	return first
}

// eachObject visits the outstanding copies that are not packed, in no order. do must end none.
func (f *feed) eachObject(do func(*msgCopy)) {
	for _, ch := range append(chains{&f.tracked}, f.unpacked...) {
		for c := ch.oldest; c != nil; c = c.newer {
			do(c)
		}
	}
}
