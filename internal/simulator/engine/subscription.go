package engine

import (
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// IdleRetention is the retention from which a run without an end time does not
// wait for messages to expire.
const IdleRetention = 24 * time.Hour

// subscription is a group's store: it makes the group's copy of each message,
// and keeps it until it ends.
//
// Invariant: every copy is in one state, and inState counts the copies in each.
type subscription struct {
	group      *group
	feeds      []*feed
	partitions int // of all its topics together
	inState    [states]int
	copyIDs    int32
	// hasTTL says that some copy expires when it reaches the head.
	hasTTL    bool
	headTimer timer
	// history has every copy if keepsHistory is set, as a rewind or redrive may bring one back.
	history               []*msgCopy
	rewinds, keepsHistory bool
}

// bind ties the subscription to its topics.
func (s *subscription) bind() {
	g := s.group
	for _, b := range g.Bindings {
		i := slices.IndexFunc(s.feeds, func(f *feed) bool { return f.topic.index == b.Topic })
		if i < 0 {
			i, s.feeds = len(s.feeds), append(s.feeds, newFeed(g, g.run.topics[b.Topic]))
		}
		s.feeds[i].filters = append(s.feeds[i].filters, b.Filter)
	}
	for _, e := range g.run.plan.Events {
		if e.Group == g.Name {
			s.rewinds = s.rewinds || e.Kind == scenario.Rewind
			s.keepsHistory = s.keepsHistory || s.rewinds || e.Kind == scenario.Redrive
		}
	}
	if owned, ok := g.Sharing.(Owned); ok && owned.Membership != nil && owned.Membership.OffsetsRetention > 0 && g.FromEarliest {
		s.rewinds, s.keepsHistory = true, true
	}
	s.headTimer.callback = action(s.expireOnTime)
}

// accept gives the group its copy of a message. It returns false if the
// publisher is told that the group is full.
func (s *subscription) accept(m *message, f *feed, rec record) bool {
	g := s.group
	full := g.Store.MaxLength != Unlimited && s.isFull()
	overflow := g.Store.Overflow
	if full && overflow == RefuseNew {
		g.tally.Refusals++
		return false
	}
	if g.traits.broadcasts {
		g.queue.broadcast(*m, f, rec)
		return true
	}
	c := s.newCopy(m, f, rec)
	switch {
	case full && overflow == DropNew:
		s.lose(c, Overflowed)
	case full && overflow == RefuseDeadLetter:
		g.tally.Refusals++
		s.giveUp(c, Overflowed)
		return false
	default:
		s.admit(c)
		if full && overflow == DropOldest {
			s.dropOldest()
		}
	}
	return true
}

func (s *subscription) newCopy(m *message, f *feed, rec record) *msgCopy {
	g := s.group
	r := g.run
	c := r.newCopy()
	s.copyIDs++
	c.message, c.record, c.feed, c.id = *m, rec, f, s.copyIDs
	c.expires = s.expiry(c)
	c.inMemory = s.inState[waiting] < g.Store.InMemory
	s.inState[unplaced]++
	s.claim(c)
	if s.keepsHistory {
		s.history = append(s.history, c)
	}
	r.events++
	if m.earnsEvents() {
		r.allowance += EventsPerCopy
	}
	g.tally.arrived(r.now, s.backlog())
	if g.count(Copy, NoCause) {
		g.traceCopy(Copy, NoCause, c, nil)
	}
	return c
}

func (s *subscription) expiry(c *msgCopy) Time {
	return add(c.stored, min(c.source.ttl, s.group.Store.TTL))
}

// claim counts a copy as outstanding.
func (s *subscription) claim(c *msgCopy) {
	s.group.run.outstanding++
	c.feed.track(c)
	if c.entry != nil {
		c.entry.wanted++
	}
}

func (s *subscription) admit(c *msgCopy) {
	g := s.group
	if g.Function != nil && g.Function.RejectsAll {
		s.giveUp(c, Throttled)
		return
	}
	if c.deaths != nil && c.deaths.keepsClock {
		s.retainFromFirstStore(c)
	} else if c.expires != Never {
		if g.Store.ExpireAtHead {
			s.hasTTL = true
		} else {
			g.run.set(&c.ownTimers().expiry, max(c.expires, g.run.now), timing)
		}
	}
	delay := c.source.delay
	if delay == 0 {
		delay = g.Store.Delay
	}
	if at := add(c.stored, delay); at > g.run.now && !g.Store.IgnoresDelay && (!g.Lease.WaitsInWorker || c.source.delay <= 0) {
		c.setState(delayed)
		g.run.set(&c.ownTimers().ready, at, timing)
		return
	}
	c.setState(waiting)
	g.markDirty()
	if g.queue.add(c); s.inState[waiting] > g.run.packing.backlog {
		s.packWaiting(c)
	}
}

// ready puts a copy in line after a delay or a failed try.
func (s *subscription) ready(c *msgCopy) {
	g := s.group
	s.unlock(c)
	c.setState(waiting)
	g.note(Requeue, c.returned, c, nil)
	g.markDirty()
	// To the broker a redriven dead letter is a new message, not one that came back.
	if c.leaveTier() || c.returned == NoCause || c.returned == Redriven {
		g.queue.add(c)
	} else {
		g.queue.again(c)
	}
}

// endWait makes a copy ready once its delay, or its wait for a retry, is over.
func (s *subscription) endWait(c *msgCopy) {
	w := c.timers.failedAt
	c.timers.failedAt = nil
	if s.ready(c); w != nil && s.group.Failure.RedeliversAll {
		w.redeliverAll()
	}
}

func (s *subscription) unlock(c *msgCopy) {
	if c.locks {
		c.locks = false
		s.group.queue.unlock(c)
		s.group.markDirty()
	}
}

// backlog counts the copies that have not ended.
func (s *subscription) backlog() int {
	n := &s.inState
	return n[unplaced] + n[waiting] + n[delayed] + n[inFlight] + n[uncommitted] + n[parked]
}

func (s *subscription) isFull() bool {
	g := s.group
	if g.Store.LengthCountsUnacked {
		return s.backlog() >= g.Store.MaxLength
	}
	return s.inState[waiting] >= g.Store.MaxLength
}

func (s *subscription) dropOldest() {
	if !s.group.Store.LengthCountsUnacked {
		if c := s.group.queue.next(); c != nil {
			s.drop(c, Overflowed)
		}
		return
	}
	for _, f := range s.feeds {
		if c := f.oldest(); c != nil {
			s.evict(c, Overflowed)
			return
		}
	}
}

// drop removes a waiting copy that expired or overflowed.
func (s *subscription) drop(c *msgCopy, cause Cause) {
	if s.group.Store.DeadLetterDrops {
		s.giveUp(c, cause)
	} else {
		s.lose(c, cause)
	}
}

// evict takes a copy out of the broker. A worker that has it can still succeed.
func (s *subscription) evict(c *msgCopy, cause Cause) {
	switch {
	case c.lease != nil && c.lease.stage != unanswered:
		c.gone = cause
		c.feed.untrack(c)
	case c.state == uncommitted && c.succeeded:
		s.end(c, acked, NoCause)
	default:
		if cause == Retention && c.state != uncommitted {
			s.group.queue.overtaken(c)
		}
		s.lose(c, cause)
	}
}

func (s *subscription) lose(c *msgCopy, cause Cause) { s.end(c, lost, cause) }

// end gives a copy its final state, wherever it is.
func (s *subscription) end(c *msgCopy, final state, cause Cause) {
	g := s.group
	s.detach(c)
	c.feed.untrack(c)
	c.setState(final)
	c.ended = cause
	g.run.outstanding--
	if e := c.entry; e != nil {
		e.wanted--
		e.acked = e.acked || final == acked || cause == Rejected
		c.feed.topic.log.recount(e)
	}
	if c.timers != nil {
		g.run.cancel(&c.timers.expiry)
	}
	if g.count(endKinds[final], cause) {
		g.traceCopy(endKinds[final], cause, c, nil)
	}
	if c.feed.acks != nil && final == acked {
		c.feed.acks.add(c)
	}
	s.recycle(c)
}

var endKinds = [states]Kind{acked: Ack, deadLettered: DeadLetter, lost: Lose}

// detach takes a copy out of its line, its lease and its locks.
func (s *subscription) detach(c *msgCopy) {
	g := s.group
	switch {
	case c.state == waiting:
		g.queue.remove(c)
	case c.list != nil:
		c.list.remove(c)
	case c.state == delayed:
		g.run.cancel(&c.timers.ready)
	}
	c.setState(unplaced)
	if c.lease != nil {
		c.lease.revoke()
	}
	s.unlock(c)
	g.leases.releasePending(c)
}
