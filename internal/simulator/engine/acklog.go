package engine

import (
	"cmp"
	"slices"
)

// ackLog keeps the acknowledgements that a partition's broker could still forget.
//
// Invariant: a copy in it is not recycled, and it holds none that no fault can bring back.
type ackLog struct {
	partition *partition
	recent    fifo[recentAck]
}

type recentAck struct {
	copy *msgCopy
	at   Time
	// gone says that its record has been truncated.
	gone bool
}

func newAckLog(p *partition) *ackLog {
	l := &ackLog{partition: p}
	p.eachFeed(func(f *feed) { f.acks = l })
	return l
}

func (l *ackLog) add(c *msgCopy) {
	p := l.partition
	if p.leading && p.leader.isHealthy() {
		l.trim(l.safeBefore())
	}
	c.deliveries++
	l.recent.push(recentAck{copy: c, at: p.run.now})
}

// safeBefore returns the instant before which every acknowledgement is safe.
func (l *ackLog) safeBefore() Time {
	p := l.partition
	if p.cluster.faultsAhead == 0 {
		return Never
	}
	safe := p.run.now - p.AckDelay
	if p.Protocol != Asynchronous {
		return safe
	}
	if !p.Volatile {
		safe -= min(p.SyncInterval, safe)
	}
	for _, r := range p.replicas {
		if !r.goneForGood && r.shortened != Restarted {
			safe = min(safe, r.staleSince)
		}
	}
	return safe
}

func (l *ackLog) trim(before Time) {
	for l.recent.len > 0 && l.recent.head().at < before {
		c := l.recent.pop().copy
		c.deliveries--
		c.feed.group.sub.recycle(c)
	}
}

func (l *ackLog) truncate(to int32) {
	for i := range l.recent.len {
		a := l.recent.at(i)
		a.gone = a.gone || a.copy.offset > to
	}
}

// rollBack sets the groups back to what a new leader knows of them.
func (l *ackLog) rollBack(old, next *replica) {
	p := l.partition
	since := Never
	switch {
	case next.shortened == Restarted:
	case p.AckDelay > 0:
		since = old.killedAt - p.AckDelay + 1
	case next.shortened == PowerCut:
		since = min(Time(next.flushes)*p.SyncInterval+1, next.staleSince)
	case next != old && next.staleSince < old.awaySince:
		since = next.staleSince
	}
	l.trim(since)
	if since == Never {
		return
	}
	p.eachFeed(func(f *feed) {
		g := f.group
		var again []*msgCopy
		for i := range l.recent.len {
			if a := l.recent.at(i); a.copy.feed == f && a.copy.state == acked && !a.gone && g.exists {
				again = append(again, a.copy)
			}
		}
		slices.SortFunc(again, func(a, b *msgCopy) int { return cmp.Compare(a.place, b.place) })
		g.sub.reopen(slices.Compact(again), Failover)
		f.each(func(c *msgCopy) {
			// An asynchronous replica has not heard of the hand-outs either.
			if p.Protocol == Asynchronous && c.lease != nil && !g.Lease.AutoAck && c.lease.leasedAt >= since {
				g.leases.takeBack(c, Failover, 0)
			}
		})
	})
	l.trim(Never)
}
