package engine

import "github.com/brokerlab-dev/brokerlab/internal/simulator/filter"

// feed is a group's tie to one topic. It keeps the outstanding copies in the
// order they were stored, which is the order in which retention takes them.
type feed struct {
	topic   *topic
	group   *group
	filters []filter.Filter
	// firstLane is the group's number for the topic's first partition.
	firstLane int
	// known is how many of the topic's partitions the group has learnt of.
	known int

	oldest, newest *msgCopy
	retention      Time
	timer          timer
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
	older := f.newest
	if older != nil && c.place < f.oldest.place {
		older = nil
	}
	for older != nil && older.place > c.place {
		older = older.older
	}
	c.older, c.tracked = older, true
	if older == nil {
		c.newer, f.oldest = f.oldest, c
	} else {
		c.newer, older.newer = older.newer, c
	}
	if c.newer == nil {
		f.newest = c
	} else {
		c.newer.older = c
	}
	if older == nil && f.retention != Never && (c.newer != nil || !f.timer.isSet() || c.stored < f.group.run.now) {
		f.scheduleRetention()
	}
}

func (f *feed) untrack(c *msgCopy) {
	if !c.tracked {
		return
	}
	c.tracked = false
	if c.older == nil {
		f.oldest = c.newer
	} else {
		c.older.newer = c.newer
	}
	if c.newer == nil {
		f.newest = c.older
	} else {
		c.newer.older = c.older
	}
	if f.oldest == nil && !f.timer.idle {
		f.group.run.cancel(&f.timer)
	}
}

func (f *feed) scheduleRetention() {
	r := f.group.run
	r.set(&f.timer, max(r.now, add(f.oldest.stored, f.retention)), timing)
}

// fire applies retention. The timer is not moved as copies end, so it may be early.
func (f *feed) fire() {
	for f.oldest != nil && add(f.oldest.stored, f.retention) <= f.group.run.now {
		f.group.sub.evict(f.oldest, Retention)
	}
	if f.oldest != nil {
		f.scheduleRetention()
	}
}

func (f *feed) evictThrough(place int64, cause Cause) {
	for f.oldest != nil && f.oldest.place <= place {
		f.group.sub.evict(f.oldest, cause)
	}
}

// each visits the outstanding copies, oldest first; do may end the one it is given.
func (f *feed) each(do func(*msgCopy)) {
	for c := f.oldest; c != nil; {
		newer := c.newer
		do(c)
		c = newer
	}
}
